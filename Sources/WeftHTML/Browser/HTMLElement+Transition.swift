import WeftCore

extension HTMLElement {
  /// Animates the element with CSS classes when it is added to a live page, and when it is removed.
  ///
  /// ```css
  /// .fade-enter, .fade-exit { transition: opacity 0.2s }
  /// .fade-hidden { opacity: 0 }
  /// ```
  ///
  /// It has `NAME-enter` while it comes and `NAME-exit` while it goes, and `NAME-hidden` is the
  /// look that it comes from and goes to. `onDisappear` waits until it has gone. An element that
  /// comes or goes as part of a parent element is not animated.
  public func transition(_ name: String?) -> Self {
    guard let name, !name.isEmpty, !name.contains(where: \.isWhitespace) else {
      return attributes([name.map(HTMLAttribute.refused) ?? .behavior(Exits.module, nil)])
    }
    return attributes([.behavior(Exits.module, name)]).onWrite { writer in
      guard let exits = writer.environment.bridge?.service(Exits.self) else { return }
      exits.clock = exits.clock ?? writer.environment.clock
    }
  }
}
