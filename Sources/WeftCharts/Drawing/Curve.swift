/// The way from each point of a line to the next, in positions along the index and value axes.
struct Curve {
  typealias Position = SIMD2<Int>

  let points: [Position]
  let method: InterpolationMethod

  /// Adds the way from one point to its neighbour on either side.
  func trace(from first: Int, to second: Int, into path: inout PathData) {
    let start = points[first]
    let end = points[second]
    switch method {
    case .linear:
      path.line(to: end)
    case .stepStart, .stepCenter, .stepEnd:
      let earlier = points[min(first, second)].x
      let later = points[max(first, second)].x
      let turn = method == .stepStart ? earlier : method == .stepEnd ? later : (earlier + later) / 2
      for corner in [[turn, start.y], [turn, end.y], end] { path.line(to: corner) }
    case .monotone where points.count > 2 && (isEnd(first) || isEnd(second)):
      // An end has no slope of its own, so the way there is a parabola with that of its neighbour.
      let (inner, outer) = isEnd(first) ? (second, first) : (first, second)
      path.parabola(to: end, control: control(at: inner, towards: outer, share: 1 / 2))
    case .monotone, .catmullRom:
      path.curve(
        to: end, control1: control(at: first, towards: second),
        control2: control(at: second, towards: first))
    }
  }

  private func isEnd(_ point: Int) -> Bool { point == 0 || point == points.count - 1 }

  private func control(at point: Int, towards neighbour: Int, share: Double = 1 / 3) -> Position {
    var step: SIMD2<Double>
    if method == .monotone {
      let run = Double(points[neighbour].x - points[point].x) * share
      step = [run, run * monotoneSlope(at: point)]
    } else {
      let chord = points[min(point + 1, points.count - 1)] &- points[max(point - 1, 0)]
      step = SIMD2<Double>(chord) / (neighbour > point ? 6 : -6)
    }
    // Rounding towards the point keeps a monotone curve from overshooting.
    step.round(.towardZero)
    return points[point] &+ [Int(step.x), Int(step.y)]
  }

  /// Returns the harmonic mean of the slopes on both sides, which is level at a peak.
  private func monotoneSlope(at point: Int) -> Double {
    func slope(after start: Int) -> Double? {
      guard start >= 0, start + 1 < points.count else { return nil }
      let step = points[start + 1] &- points[start]
      return step.x == 0 ? 0 : Double(step.y) / Double(step.x)
    }
    let before = slope(after: point - 1)
    let after = slope(after: point)
    guard let before, let after else { return before ?? after ?? 0 }
    return before * after > 0 ? 2 * before * after / (before + after) : 0
  }
}

/// Writes the `d` of an SVG path in few bytes, from positions along the index and value axes.
struct PathData {
  private let isHorizontal: Bool
  private(set) var text = ""
  private var current = Curve.Position.zero
  private var lastCommand: Character = "z"

  init(isHorizontal: Bool) {
    self.isHorizontal = isHorizontal
  }

  mutating func move(to point: Curve.Position) {
    lastCommand = "z"
    current = .zero
    add("M", [point])
  }

  mutating func line(to point: Curve.Position) {
    if point != current { add("l", [point]) }
  }

  mutating func curve(to point: Curve.Position, control1: Curve.Position, control2: Curve.Position)
  {
    add("c", [control1, control2, point])
  }

  mutating func parabola(to point: Curve.Position, control: Curve.Position) {
    add("q", [control, point])
  }

  /// Adds a line so short that its round caps are a dot.
  mutating func dot(at point: Curve.Position) {
    move(to: point)
    text += "h.1"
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
