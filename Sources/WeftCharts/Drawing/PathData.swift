/// Writes the `d` of an SVG path in few bytes, from positions along the index and value axes.
/// Each step is measured from the one before, so its text does not change with the rest of the path.
struct PathData {
  private let isHorizontal: Bool
  private let origin: Curve.Position
  private(set) var text = ""
  private var current: Curve.Position
  private var lastCommand: Character?

  init(isHorizontal: Bool, origin: Curve.Position = .zero) {
    self.isHorizontal = isHorizontal
    self.origin = origin
    current = origin
  }

  mutating func move(to point: Curve.Position) {
    lastCommand = nil
    add("m", [point])
    // Further numbers after a move are lines.
    lastCommand = "l"
  }

  mutating func line(to point: Curve.Position) {
    if point != current { add("l", [point]) }
  }

  /// Adds a line along the value axis, and then one along the index axis. They are measured from
  /// the origin, so they stay the same while the point before them moves.
  mutating func corner(to point: Curve.Position) {
    let place = point &- origin
    text += isHorizontal ? "H\(place.y)V\(place.x)" : "V\(place.y)H\(place.x)"
    lastCommand = nil
    current = point
  }

  /// Adds a curve whose first control point mirrors the last one of the curve before it.
  mutating func curve(to point: Curve.Position, control: Curve.Position) {
    add("s", [control, point])
  }

  /// Adds a line so short that its round caps are a dot. Its place is measured from zero, since those
  /// short lines would add up.
  mutating func dot(at point: Curve.Position) {
    current = .zero
    add("M", [point])
    text += "h.1"
    lastCommand = nil
  }

  private mutating func add(_ command: Character, _ points: [Curve.Position]) {
    var needsSpace = command == lastCommand
    if !needsSpace { text.append(command) }
    for point in points {
      let step = point &- current
      for number in isHorizontal ? [step.y, step.x] : [step.x, step.y] {
        text += needsSpace && number >= 0 ? " \(number)" : "\(number)"
        needsSpace = true
      }
    }
    lastCommand = command
    current = points[points.count - 1]
  }
}
