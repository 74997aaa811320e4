/// How a line is drawn.
public struct StrokeStyle: Hashable, Codable, Sendable {
  /// The form of a line's ends.
  public enum LineCap: String, Codable, Sendable {
    /// Cut off at the end, or extended by half a circle or half a square.
    case butt, round, square
  }

  /// The form of a line's corners.
  public enum LineJoin: String, Codable, Sendable {
    /// Pointed, rounded or cut off.
    case miter, round, bevel
  }

  /// The thickness in pixels.
  public var lineWidth: Double
  /// The form of the ends.
  public var lineCap: LineCap
  /// The form of the corners.
  public var lineJoin: LineJoin
  /// The lengths of dashes and gaps in turn. Empty for a solid line.
  public var dash: [Double]

  /// Creates a style.
  public init(
    lineWidth: Double = 1, lineCap: LineCap = .butt, lineJoin: LineJoin = .miter,
    dash: [Double] = []
  ) {
    self.lineWidth = lineWidth
    self.lineCap = lineCap
    self.lineJoin = lineJoin
    self.dash = dash
  }

  var attributes: [HTMLAttribute] {
    let dashes = dash.map(\.nonNegative.css).joined(separator: " ")
    return [
      .attribute("stroke-width", lineWidth.nonNegative.css),
      .attribute("stroke-linecap", lineCap == .butt ? nil : lineCap.rawValue),
      .attribute("stroke-linejoin", lineJoin == .miter ? nil : lineJoin.rawValue),
      .attribute("stroke-dasharray", dash.isEmpty ? nil : dashes),
    ]
  }
}
