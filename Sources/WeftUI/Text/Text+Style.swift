import WeftHTML

// These return a `Text`, so that the result can be added to another.
extension Text {
  /// Sets the font.
  public func font(_ font: Font) -> Text { adding(font.attributes) }

  /// Sets the weight, whatever the font.
  public func fontWeight(_ weight: Font.Weight) -> Text { adding(weight.attributes) }

  /// Makes the text bold.
  public func bold(_ isActive: Bool = true) -> Text {
    isActive ? fontWeight(.bold) : adding([.noStyle])
  }

  /// Makes the text italic.
  public func italic(_ isActive: Bool = true) -> Text {
    adding([.style("font-style", isActive ? "italic" : nil)])
  }

  /// Gives every digit the same width, so that a changing number holds still.
  public func monospacedDigit() -> Text { adding([.monospacedDigit]) }

  /// Draws a line under the text.
  public func underline(_ isActive: Bool = true) -> Text {
    adding([.class("weft-underline", if: isActive)])
  }

  /// Draws a line through the text.
  public func strikethrough(_ isActive: Bool = true) -> Text {
    adding([.class("weft-strike", if: isActive)])
  }

  /// Sets the colour.
  public func foregroundStyle(_ color: Color) -> Text { adding([.style("color", color.css)]) }
}

extension HTMLAttribute {
  static let monospacedDigit = style("font-variant-numeric", "tabular-nums")
}
