extension View {
  /// Sets the page's title while this view is mounted. The one mounted last wins.
  @inlinable
  public func navigationTitle(_ title: String) -> some View {
    EffectView(self) { $0.setTitle(title) }
  }

  /// Adds elements such as `meta` and `link` to the page's head while this view is mounted.
  ///
  /// They follow this view's state, but have no state or handlers of their own.
  @inlinable
  public func head(@ViewBuilder content: () -> some View) -> some View {
    let content = content()
    return EffectView(self) { $0.setHead(content) }
  }

  /// Links a stylesheet while this view is mounted.
  @inlinable
  public func stylesheet(_ url: String) -> some View {
    head { link(.rel("stylesheet"), .href(url)) }
  }
}

extension TreeWriter {
  @usableFromInline
  mutating func setTitle(_ title: String) {
    resource(HeadEntry.self).update(in: environment.documentHead, title: title, elements: [])
  }

  @usableFromInline
  mutating func setHead(_ content: some View) {
    let isServed = environment.documentHead?.linksStylesheets == true
    let elements = renderStatically(content).children.filter { $0.name != nil }.map { element in
      if isServed { element.setAttribute(ReservedAttribute.head, to: "") }
      return element.outerHTML()
    }
    resource(HeadEntry.self).update(in: environment.documentHead, title: nil, elements: elements)
  }
}
