/// A width and a height, in CSS pixels.
public struct Size: Hashable, Codable, Sendable {
  /// The horizontal extent.
  public var width: Double
  /// The vertical extent.
  public var height: Double

  /// Creates a size.
  public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }
}

extension Size: BrowserFact {
  package static let factName = "viewport"
  /// Far beyond any screen, and small enough that an app's `Int(width * height)` cannot trap.
  private static let longestSide = 1_000_000.0

  /// Reads `WIDTH HEIGHT`.
  package static func read(report: String) -> Self? {
    let sides = report.split(separator: " ", maxSplits: 1).compactMap { Double($0) }
    guard sides.count == 2, sides.allSatisfy(\.isFinite) else { return nil }
    // Rounded, since dividing by a tiny fraction would give a number without bound.
    let bounded = sides.map { (min(max($0, 0), longestSide) * 100).rounded() / 100 }
    return Size(width: bounded[0], height: bounded[1])
  }
}

extension HTMLElement {
  /// Runs `action` with the size of the element's content box, once it is laid out and whenever
  /// that changes.
  ///
  /// The browser sends at most ten sizes a second, and always the last.
  public func onResize(perform action: @escaping (Size) throws -> Void) -> Self {
    attributes([.behavior("resize")]).on(.resize, perform: action)
  }
}

extension HTMLEvent<Size> {
  package static var resize: Self {
    Self("weft-resize") { values in
      guard let size = values.first.flatMap(Size.read) else { throw MalformedEvent() }
      return size
    }
  }
}
