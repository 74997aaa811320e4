import WeftCore

/// An outline of lines and curves. As a view, it is drawn in pixels from its top left corner.
public struct Path: Shape, StandardView, Hashable, Sendable {
  /// One step of a path.
  public enum Element: Hashable, Sendable {
    /// Starts a subpath.
    case move(to: Point)
    /// A straight line.
    case line(to: Point)
    /// A quadratic Bézier curve.
    case quadCurve(to: Point, control: Point)
    /// A cubic Bézier curve.
    case curve(to: Point, control1: Point, control2: Point)
    /// A straight line back to the start of the subpath.
    case closeSubpath
  }

  /// The steps in order. Arcs are made of curves.
  public private(set) var elements: [Element] = []

  /// Creates an empty path.
  public init() {}

  /// Creates a path from what `build` adds.
  public init(_ build: (inout Path) -> Void) {
    build(&self)
  }

  /// The path itself, whatever the rectangle.
  public func path(in rect: Rect) -> Path { self }

  /// Starts a subpath.
  public mutating func move(to point: Point) { elements.append(.move(to: point)) }

  /// Adds a straight line. In an empty path it only moves.
  public mutating func addLine(to point: Point) {
    elements.append(elements.isEmpty ? .move(to: point) : .line(to: point))
  }

  /// Adds a subpath of straight lines through `points`.
  public mutating func addLines(_ points: [Point]) {
    elements += points.prefix(1).map(Element.move) + points.dropFirst().map(Element.line)
  }

  /// Adds a quadratic Bézier curve.
  public mutating func addQuadCurve(to point: Point, control: Point) {
    if elements.isEmpty { move(to: control) }
    elements.append(.quadCurve(to: point, control: control))
  }

  /// Adds a cubic Bézier curve.
  public mutating func addCurve(to point: Point, control1: Point, control2: Point) {
    if elements.isEmpty { move(to: control1) }
    elements.append(.curve(to: point, control1: control1, control2: control2))
  }

  /// Draws a line back to the start of the subpath.
  public mutating func closeSubpath() {
    if !elements.isEmpty { elements.append(.closeSubpath) }
  }

  /// Adds the subpaths of another path.
  public mutating func addPath(_ path: Path, transform: Transform2D = .identity) {
    elements += path.applying(transform).elements
  }

  /// The path with each point transformed.
  public func applying(_ transform: Transform2D) -> Path {
    func moved(_ point: Point) -> Point { point.applying(transform) }
    var path = Path()
    path.elements = elements.map { element in
      switch element {
      case .move(let end): .move(to: moved(end))
      case .line(let end): .line(to: moved(end))
      case .quadCurve(let end, let control): .quadCurve(to: moved(end), control: moved(control))
      case .curve(let end, let first, let second):
        .curve(to: moved(end), control1: moved(first), control2: moved(second))
      case .closeSubpath: .closeSubpath
      }
    }
    return path
  }

  /// The path as the `d` attribute of an SVG `path`.
  public var svgData: String {
    func command(_ letter: String, _ points: Point...) -> String {
      letter + points.map { "\($0.x.css) \($0.y.css)" }.joined(separator: " ")
    }
    return elements.map { element in
      switch element {
      case .move(let end): command("M", end)
      case .line(let end): command("L", end)
      case .quadCurve(let end, let control): command("Q", control, end)
      case .curve(let end, let first, let second): command("C", first, second, end)
      case .closeSubpath: "Z"
      }
    }.joined()
  }
}
