/// A distance in pixels or as a share of the container: `120`, `.percent(50)`, `.infinity`.
public struct Length: Hashable, Sendable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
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
