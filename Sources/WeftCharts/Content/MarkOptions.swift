/// How bars or areas that have the same place are piled up.
public enum MarkStackingMethod: Hashable, Sendable {
  /// Each starts where the one before it ends. Negative values pile up below zero.
  case standard
  /// Each pile is stretched to 100%.
  case normalized
  /// Each pile is centred on zero.
  case center
  /// Each starts at zero.
  case unstacked
}

/// How a line or an area gets from one point to the next.
public enum InterpolationMethod: Hashable, Sendable {
  /// It takes a straight line.
  case linear
  /// It takes a curve that never overshoots the points.
  case monotone
  /// It takes a rounder curve, which may overshoot.
  case catmullRom
  /// It steps to the next value at once.
  case stepStart
  /// It steps halfway between the points.
  case stepCenter
  /// It holds each value until the next point.
  case stepEnd

  /// The same curve as ``catmullRom``.
  public static let cardinal = catmullRom
}

/// The shape of the dots on a line.
@nonexhaustive public enum BasicChartSymbolShape: Hashable, Sendable {
  /// A round dot.
  case circle
}

/// The thickness of a bar, or a radius of a sector.
public enum MarkDimension: Hashable, Sendable, ExpressibleByIntegerLiteral,
  ExpressibleByFloatLiteral
{
  /// The chart chooses.
  case automatic
  /// This share of the room, from 0 to 1.
  case ratio(Double)
  /// This many pixels.
  case fixed(Double)
  /// All of the room, less this many pixels at each edge.
  case inset(Double)

  /// Creates a fixed number of pixels.
  public init(integerLiteral value: Int) { self = .fixed(Double(value)) }

  /// Creates a fixed number of pixels.
  public init(floatLiteral value: Double) { self = .fixed(value) }
}

/// Where an annotation is, as seen from its mark.
public enum AnnotationPosition: String, Sendable {
  /// Above, below, before or after the mark, or on it.
  case top, bottom, leading, trailing, overlay
}
