// Everything inside inherits these, and the one closest to a text counts.
extension View {
  /// Sets the font.
  public func font(_ font: Font) -> some View { inheriting(font.attributes) }

  /// Sets the weight of text, whatever its font.
  public func fontWeight(_ weight: Font.Weight) -> some View { inheriting(weight.attributes) }

  /// Makes text bold.
  public func bold(_ isActive: Bool = true) -> some View {
    inheriting(isActive ? Font.Weight.bold.attributes : [.noStyle])
  }

  /// Makes text italic.
  public func italic(_ isActive: Bool = true) -> some View {
    inheriting([.style("font-style", isActive ? "italic" : nil)])
  }

  /// Gives every digit the same width, so that a changing number holds still.
  public func monospacedDigit() -> some View { inheriting([.monospacedDigit]) }

  /// Sets the colour of text and of shapes.
  public func foregroundStyle(_ color: Color) -> some View {
    inheriting([.style("color", color.css)])
  }

  /// Sets the accent colour of links and controls.
  public func tint(_ color: Color) -> some View {
    // A variable that refers to itself has no value at all.
    inheriting([
      .style("--weft-accent", color.css.contains(Color.accentColor.css) ? nil : color.css)
    ])
  }

  /// Aligns the lines of a text with each other.
  public func multilineTextAlignment(_ alignment: HorizontalAlignment) -> some View {
    let value = alignment == .leading ? "start" : alignment == .center ? "center" : "end"
    return inheriting([.style("text-align", value)])
  }

  private func inheriting(_ styles: [HTMLAttribute]) -> some View {
    themed(Styling(.element, styles))
  }
}
