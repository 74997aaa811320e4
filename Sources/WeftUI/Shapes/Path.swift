/// An outline of lines and curves. As a view, it is drawn in pixels from its top left corner.
public struct Path: Shape, StandardView, Hashable, Codable, Sendable {
  /// One step of a path.
  public enum Element: Hashable, Codable, Sendable {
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

extension Path {
  /// Creates a rectangle.
  public init(_ rect: Rect) {
    self.init { $0.addRect(rect) }
  }

  /// Creates the ellipse that touches the sides of `rect`.
  public init(ellipseIn rect: Rect) {
    self.init { $0.addEllipse(in: rect) }
  }

  /// Creates a rectangle with round corners. At most half of the shorter side is used as radius.
  public init(roundedRect rect: Rect, cornerRadius: Double) {
    self.init()
    let radius = min(cornerRadius.nonNegative, rect.width / 2, rect.height / 2)
    for (index, center) in rect.insetBy(dx: radius, dy: radius).corners.enumerated() {
      let start = Angle.degrees(Double(index) * 90 - 180)
      addRelativeArc(center: center, radius: radius, startAngle: start, delta: .degrees(90))
    }
    closeSubpath()
  }

  /// Adds a rectangle as a subpath.
  public mutating func addRect(_ rect: Rect) {
    addLines(rect.corners)
    closeSubpath()
  }

  /// Adds the ellipse that touches the sides of `rect` as a subpath.
  public mutating func addEllipse(in rect: Rect) {
    var circle = Path()
    circle.addRelativeArc(center: .zero, radius: 1, startAngle: .zero, delta: .degrees(360))
    circle.closeSubpath()
    let center = Transform2D(translationX: rect.midX, y: rect.midY)
    addPath(circle, transform: center.scaledBy(x: rect.width / 2, y: rect.height / 2))
  }

  /// Adds a line to the start of an arc, and the arc.
  ///
  /// As in SwiftUI, `clockwise` is meant for a y axis that points up: on the screen, `false` turns
  /// clockwise.
  public mutating func addArc(
    center: Point, radius: Double, startAngle: Angle, endAngle: Angle, clockwise: Bool
  ) {
    let direction = clockwise ? -1.0 : 1.0
    var sweep = (endAngle - startAngle).radians * direction
    if sweep < 0 { sweep = sweep.truncatingRemainder(dividingBy: 2 * .pi) + 2 * .pi }
    addRelativeArc(
      center: center, radius: radius, startAngle: startAngle, delta: .radians(sweep * direction))
  }

  /// Adds a line to the start of an arc, and the arc, which turns by `delta` or one full circle.
  public mutating func addRelativeArc(
    center: Point, radius: Double, startAngle: Angle, delta: Angle
  ) {
    /// A point on the tangent at `angle`, so many radii along it.
    func point(at angle: Angle, along: Double = 0) -> Point {
      Point(
        x: center.x + radius * (angle.cosine - along * angle.sine),
        y: center.y + radius * (angle.sine + along * angle.cosine))
    }
    let start = point(at: startAngle)
    if elements.last == .closeSubpath { move(to: start) } else { addLine(to: start) }

    // One curve is within 0.03% of a quarter circle, and much worse for more.
    let sweep = min(max(delta.radians.drawable, -2 * .pi), 2 * .pi)
    let count = Int((abs(sweep) / (.pi / 2)).rounded(.up))
    var angle = startAngle
    for _ in 0..<count {
      let step = sweep / Double(count)
      let reach = 4 / 3 * Angle.radians(step / 4).sine / Angle.radians(step / 4).cosine
      let next = angle + .radians(step)
      addCurve(
        to: point(at: next), control1: point(at: angle, along: reach),
        control2: point(at: next, along: -reach))
      angle = next
    }
  }
}

extension Rect {
  /// The corners, clockwise from the top left.
  fileprivate var corners: [Point] {
    [
      Point(x: minX, y: minY), Point(x: maxX, y: minY), Point(x: maxX, y: maxY),
      Point(x: minX, y: maxY),
    ]
  }
}
