extension View {
  /// Gives HTML attributes to the view's own element, inside any wrapper.
  ///
  /// ```swift
  /// Text("\(count)").attributes(.id("count"), .aria("live", "polite"))
  /// ```
  public func attributes(_ attributes: HTMLAttribute...) -> some View {
    styled(Styling(.element, attributes))
  }

  /// Names the view for screen readers.
  public func accessibilityLabel(_ titleKey: LocalizedStringKey) -> some View {
    accessibilityLabel(Text(titleKey))
  }

  /// Names the view for screen readers by a text.
  public func accessibilityLabel(_ label: Text) -> some View {
    EnvironmentReader {
      styled(Styling(.element, [.aria("label", label.string(in: $0))], claims: [.label]))
    }
  }

  /// Hides the view from screen readers.
  public func accessibilityHidden(_ isHidden: Bool = true) -> some View {
    attributes(.aria("hidden", isHidden ? "true" : nil))
  }
}

extension HTMLAttribute {
  /// Keeps the place of the `style` attribute while a modifier has nothing to put in it.
  static let noStyle = style("color", nil)
}
