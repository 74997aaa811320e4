import WeftLibC

/// An angle. Zero points to the right, and a positive one turns clockwise on the screen.
public struct Angle: Hashable, Comparable, Codable, Sendable, AdditiveArithmetic {
  /// The angle in radians.
  public var radians: Double

  /// The angle in degrees.
  public var degrees: Double { radians * 180 / .pi }

  /// No turn.
  public static let zero = Angle(radians: 0)

  /// An angle in radians.
  public static func radians(_ radians: Double) -> Angle { Angle(radians: radians) }

  /// An angle in degrees.
  public static func degrees(_ degrees: Double) -> Angle { Angle(radians: degrees * .pi / 180) }

  /// Whether the first is the smaller.
  public static func < (first: Angle, second: Angle) -> Bool { first.radians < second.radians }

  /// The sum of two angles.
  public static func + (first: Angle, second: Angle) -> Angle {
    .radians(first.radians + second.radians)
  }

  /// The difference of two angles.
  public static func - (first: Angle, second: Angle) -> Angle {
    .radians(first.radians - second.radians)
  }

  var sine: Double { sin(radians) }
  var cosine: Double { cos(radians) }
}
