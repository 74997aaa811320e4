/// A colour. As a view, it fills the room on offer.
///
/// The named colours come from the theme. They are dark on a light page and light on a dark one,
/// so each is readable as text, and ``onAccent`` is readable on each.
public struct Color: StandardView, Hashable, Codable, Sendable {
  /// The colour as a CSS value, for use in a style of your own.
  public let css: String

  private init(css: String) {
    self.css = css
  }

  private init(variable: String) {
    css = "var(--weft-\(variable))"
  }

  /// Creates an sRGB colour from components between 0 and 1.
  public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {
    let channels = [red, green, blue].map { ($0.fraction * 255).rounded().css }
    let alpha = opacity.fraction < 1 ? " / \(opacity.fraction.css)" : ""
    css = opacity.fraction > 0 ? "rgb(\(channels.joined(separator: " "))\(alpha))" : Self.clear.css
  }

  /// Creates a grey between 0 for black and 1 for white.
  public init(white: Double, opacity: Double = 1) {
    self.init(red: white, green: white, blue: white, opacity: opacity)
  }

  /// Creates a colour from a number such as `0x4F46D6`.
  public init(hex: Int) {
    func channel(_ shift: Int) -> Double { Double(hex >> shift & 0xFF) / 255 }
    self.init(red: channel(16), green: channel(8), blue: channel(0))
  }

  /// Creates a colour that differs between light and dark mode.
  public init(light: Color, dark: Color) {
    // The stylesheet empties two of these variables, by what the browser knows and the visitor prefers.
    css =
      "var(--weft-if-both, light-dark(\(light.css), \(dark.css))) var(--weft-if-light, \(light.css)) var(--weft-if-dark, \(dark.css))"
  }

  /// The colour with its opacity multiplied by a number between 0 and 1.
  public func opacity(_ opacity: Double) -> Color {
    guard opacity.fraction > 0, self != .clear else { return .clear }
    return Color(css: "color-mix(in srgb, \(css) \((opacity.fraction * 100).css)%, transparent)")
  }

  /// An element painted with an image, which leaves its background colour to modifiers.
  public var body: some View {
    span(.style("background-image", "linear-gradient(\(css), \(css))"))
      .themed("weft-shape weft-fill-x weft-fill-y", layer: .size)
  }

  /// The colour of running text.
  public static let primary = Color(variable: "text")
  /// The colour of less important text.
  public static let secondary = Color(variable: "secondary")
  // swift-format-ignore: DontRepeatTypeInStaticProperties
  /// The colour of links and controls, under the name that SwiftUI gives it.
  public static let accentColor = Color(variable: "accent")
  /// For text on the accent colour or on any of the named colours.
  public static let onAccent = Color(variable: "on-accent")
  /// The page's background.
  public static let background = Color(variable: "background")
  /// The background of cards, lists and fields.
  public static let surface = Color(variable: "surface")
  /// A quiet background that shows on the page and on a surface.
  public static let fill = Color(variable: "fill")
  /// The colour of dividers and light borders.
  public static let separator = Color(variable: "separator")

  /// The theme's red.
  public static let red = Color(variable: "red")
  /// The theme's orange.
  public static let orange = Color(variable: "orange")
  /// The theme's yellow.
  public static let yellow = Color(variable: "yellow")
  /// The theme's green.
  public static let green = Color(variable: "green")
  /// The theme's mint.
  public static let mint = Color(variable: "mint")
  /// The theme's teal.
  public static let teal = Color(variable: "teal")
  /// The theme's cyan.
  public static let cyan = Color(variable: "cyan")
  /// The theme's blue.
  public static let blue = Color(variable: "blue")
  /// The theme's indigo.
  public static let indigo = Color(variable: "indigo")
  /// The theme's purple.
  public static let purple = Color(variable: "purple")
  /// The theme's pink.
  public static let pink = Color(variable: "pink")
  /// The theme's brown.
  public static let brown = Color(variable: "brown")
  /// The theme's grey.
  public static let gray = Color(variable: "gray")

  /// Black in either mode.
  public static let black = Color(css: "#000")
  /// White in either mode.
  public static let white = Color(css: "#fff")
  /// No colour.
  public static let clear = Color(css: "transparent")
}
