/// A rectangle whose sides follow the axes. A negative size extends to the left or upwards.
public struct Rect: Hashable, Codable, Sendable {
  /// The corner that the size is measured from.
  public var origin: Point
  /// The extent from the origin.
  public var size: Size

  /// Creates a rectangle from a corner and a size.
  public init(origin: Point, size: Size) {
    self.origin = origin
    self.size = size
  }

  /// Creates a rectangle from coordinates.
  public init(x: Double, y: Double, width: Double, height: Double) {
    self.init(origin: Point(x: x, y: y), size: Size(width: width, height: height))
  }

  /// The horizontal extent, which is never negative.
  public var width: Double { abs(size.width) }
  /// The vertical extent, which is never negative.
  public var height: Double { abs(size.height) }
  /// The left side.
  public var minX: Double { origin.x + min(size.width, 0) }
  /// Halfway from left to right.
  public var midX: Double { origin.x + size.width / 2 }
  /// The right side.
  public var maxX: Double { origin.x + max(size.width, 0) }
  /// The top side.
  public var minY: Double { origin.y + min(size.height, 0) }
  /// Halfway from top to bottom.
  public var midY: Double { origin.y + size.height / 2 }
  /// The bottom side.
  public var maxY: Double { origin.y + max(size.height, 0) }

  /// Whether `point` is inside. The right and bottom sides are not.
  public func contains(_ point: Point) -> Bool {
    point.x >= minX && point.x < maxX && point.y >= minY && point.y < maxY
  }

  /// The rectangle with its sides moved inwards, at most until they meet.
  public func insetBy(dx: Double, dy: Double) -> Rect {
    let dx = min(dx, width / 2)
    let dy = min(dy, height / 2)
    return Rect(x: minX + dx, y: minY + dy, width: width - 2 * dx, height: height - 2 * dy)
  }

  /// The rectangle, moved.
  public func offsetBy(dx: Double, dy: Double) -> Rect {
    Rect(origin: Point(x: origin.x + dx, y: origin.y + dy), size: size)
  }
}

/// A position in pixels. `x` grows to the right and `y` downwards.
public struct Point: Hashable, Codable, Sendable {
  /// The distance from the left.
  public var x: Double
  /// The distance from the top.
  public var y: Double

  /// Creates a point.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// The top left corner.
  public static let zero = Point(x: 0, y: 0)

  /// Where `transform` takes the point.
  public func applying(_ transform: Transform2D) -> Point {
    Point(
      x: transform.a * x + transform.c * y + transform.tx,
      y: transform.b * x + transform.d * y + transform.ty)
  }
}
