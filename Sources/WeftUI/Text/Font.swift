/// A size, weight and design of type. Sizes follow the visitor's own font size setting.
public struct Font: Hashable, Codable, Sendable {
  /// How heavy the strokes are.
  public enum Weight: Int, Codable, Sendable {
    /// The lightest.
    case ultraLight = 100
    /// Between ultra-light and light.
    case thin = 200
    /// A little lighter than running text.
    case light = 300
    /// As in running text.
    case regular = 400
    /// A little heavier than running text.
    case medium = 500
    /// Between medium and bold.
    case semibold = 600
    /// As in strong emphasis.
    case bold = 700
    /// Heavier than bold.
    case heavy = 800
    /// The heaviest.
    case black = 900

    /// The variable makes the weight outlast a font that is set further in.
    var attributes: [HTMLAttribute] {
      [.style("--weft-weight", "\(rawValue)"), .style("font-weight", "\(rawValue)")]
    }
  }

  /// A family of system typefaces.
  @nonexhaustive
  public enum Design: Sendable {
    /// The theme's typeface.
    case `default`
    /// With serifs.
    case serif
    /// With round ends, where the system has such a typeface.
    case rounded
    /// With characters of one width.
    case monospaced
  }

  private var size: Double
  private var weight = Weight.regular
  private var family: String?
  private var isItalic = false

  /// 34 pixels, bold.
  public static let largeTitle = Font(size: 34, weight: .bold)
  /// 28 pixels, bold.
  public static let title = Font(size: 28, weight: .bold)
  /// 22 pixels, semibold.
  public static let title2 = Font(size: 22, weight: .semibold)
  /// 19 pixels, semibold.
  public static let title3 = Font(size: 19, weight: .semibold)
  /// 16 pixels, semibold.
  public static let headline = Font(size: 16, weight: .semibold)
  /// 16 pixels, for running text.
  public static let body = Font(size: 16)
  /// 15 pixels.
  public static let callout = Font(size: 15)
  /// 14 pixels.
  public static let subheadline = Font(size: 14)
  /// 13 pixels.
  public static let footnote = Font(size: 13)
  /// 12 pixels.
  public static let caption = Font(size: 12)
  /// 11 pixels.
  public static let caption2 = Font(size: 11)

  /// A system font of any size.
  public static func system(size: Double, weight: Weight = .regular, design: Design? = nil) -> Font
  {
    let font = Font(size: size, weight: weight)
    return design.map(font.design) ?? font
  }

  /// A typeface that the visitor has or that a stylesheet loads. The theme's stands in for it.
  public static func custom(_ name: String, size: Double) -> Font {
    let safe = name.unicodeScalars.filter { $0 >= " " && !"\"\\;".unicodeScalars.contains($0) }
    return Font(size: size, family: "\"\(String(safe))\", var(--weft-font)")
  }

  /// The font in another weight.
  public func weight(_ weight: Weight) -> Font {
    Font(size: size, weight: weight, family: family, isItalic: isItalic)
  }

  /// The font in another design.
  public func design(_ design: Design) -> Font {
    let family = design == .default ? "var(--weft-font)" : "var(--weft-font-\(design))"
    return Font(size: size, weight: weight, family: family, isItalic: isItalic)
  }

  /// The font in bold.
  public func bold() -> Font { weight(.bold) }

  /// The font in italics.
  public func italic() -> Font { Font(size: size, weight: weight, family: family, isItalic: true) }

  /// The font with characters of one width.
  public func monospaced() -> Font { design(.monospaced) }

  var attributes: [HTMLAttribute] {
    [
      .style("font-size", (size.nonNegative / 16).css + "rem"),
      .style("font-weight", "var(--weft-weight, \(weight.rawValue))"),
      .style("line-height", size > 18 ? "1.2" : "1.5"),
      .style("font-family", family),
      .style("font-style", isItalic ? "italic" : nil),
    ]
  }
}
