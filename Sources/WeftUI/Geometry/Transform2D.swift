/// An affine transform, which takes (x, y) to (ax + cy + tx, bx + dy + ty).
///
/// It works like `CGAffineTransform`: `translatedBy`, `scaledBy` and `rotated` each add a step that
/// comes before the others.
public struct Transform2D: Hashable, Codable, Sendable {
  /// The entries of the matrix.
  public var a, b, c, d, tx, ty: Double

  /// Creates a transform from the entries of its matrix.
  public init(a: Double, b: Double, c: Double, d: Double, tx: Double, ty: Double) {
    self.a = a
    self.b = b
    self.c = c
    self.d = d
    self.tx = tx
    self.ty = ty
  }

  /// Creates a transform that moves.
  public init(translationX x: Double, y: Double) {
    self.init(a: 1, b: 0, c: 0, d: 1, tx: x, ty: y)
  }

  /// Creates a transform that scales about the origin.
  public init(scaleX x: Double, y: Double) {
    self.init(a: x, b: 0, c: 0, d: y, tx: 0, ty: 0)
  }

  /// Creates a transform that turns about the origin.
  public init(rotationAngle angle: Angle) {
    self.init(a: angle.cosine, b: angle.sine, c: -angle.sine, d: angle.cosine, tx: 0, ty: 0)
  }

  /// The transform that changes nothing.
  public static let identity = Transform2D(scaleX: 1, y: 1)

  /// This transform, followed by `next`.
  public func concatenating(_ next: Transform2D) -> Transform2D {
    let origin = Point(x: tx, y: ty).applying(next)
    return Transform2D(
      a: a * next.a + b * next.c, b: a * next.b + b * next.d,
      c: c * next.a + d * next.c, d: c * next.b + d * next.d, tx: origin.x, ty: origin.y)
  }

  /// A move, followed by this transform.
  public func translatedBy(x: Double, y: Double) -> Transform2D {
    Transform2D(translationX: x, y: y).concatenating(self)
  }

  /// A scaling, followed by this transform.
  public func scaledBy(x: Double, y: Double) -> Transform2D {
    Transform2D(scaleX: x, y: y).concatenating(self)
  }

  /// A turn, followed by this transform.
  public func rotated(by angle: Angle) -> Transform2D {
    Transform2D(rotationAngle: angle).concatenating(self)
  }

  /// The transform that undoes this one, or nil if this one flattens the plane.
  public func inverted() -> Transform2D? {
    let determinant = a * d - b * c
    guard determinant.isNormal else { return nil }
    return Transform2D(
      a: d / determinant, b: -b / determinant, c: -c / determinant, d: a / determinant, tx: 0, ty: 0
    ).translatedBy(x: -tx, y: -ty)
  }
}
