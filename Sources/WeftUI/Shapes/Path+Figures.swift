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
  /// Clockwise from the top left.
  fileprivate var corners: [Point] {
    [
      Point(x: minX, y: minY), Point(x: maxX, y: minY), Point(x: maxX, y: maxY),
      Point(x: minX, y: maxY),
    ]
  }
}
