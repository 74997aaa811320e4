/// A distance in pixels or as a share of the container: `120`, `.percent(50)`, `.infinity`.
public struct Length: Hashable, Codable, Sendable, ExpressibleByIntegerLiteral,
  ExpressibleByFloatLiteral
{
  let value: Double
  private(set) var isPercentage = false

  /// Creates a length in pixels.
  public init(_ pixels: Double) {
    value = pixels
  }

  /// Creates a length in pixels.
  public init(integerLiteral pixels: Int) {
    self.init(Double(pixels))
  }

  /// Creates a length in pixels.
  public init(floatLiteral pixels: Double) {
    self.init(pixels)
  }

  /// A share of the container, where 100 is all of it.
  public static func percent(_ percentage: Double) -> Length {
    var length = Length(percentage)
    length.isPercentage = true
    return length
  }

  /// As much as is on offer.
  public static let infinity = Length(Double.infinity)

  private var unit: String { isPercentage ? "%" : "px" }

  /// The length as a position, or nil if it is not finite.
  var cssOffset: String? { value.isFinite ? value.css + unit : nil }

  /// The length as a size, or nil if it is not finite.
  var cssSize: String? { value.isFinite ? value.nonNegative.css + unit : nil }
}

extension Double {
  /// The number within what a browser can lay out. NaN counts as zero.
  var drawable: Double { isNaN ? 0 : Swift.min(Swift.max(self, -1e7), 1e7) }

  /// The number as CSS and SVG read it, to three decimals.
  var css: String {
    let rounded = (drawable * 1000).rounded() / 1000
    return rounded == rounded.rounded() ? String(Int(rounded)) : String(rounded)
  }

  var pixels: String { css + "px" }

  /// The number or zero, for properties that a negative value would make invalid.
  var nonNegative: Double { Swift.max(drawable, 0) }

  /// The number within 0 to 1.
  var fraction: Double { Swift.min(nonNegative, 1) }
}
