/// The way from each point of a line to the next, in positions along the index and value axes.
struct Curve {
  typealias Position = SIMD2<Int>

  let points: [Position]
  let method: InterpolationMethod

  /// Adds the way from the first point to the last.
  func trace(into path: inout PathData) {
    for end in points.indices.dropFirst() { trace(from: end - 1, to: end, into: &path) }
  }

  /// Adds the way from the last point to the first.
  func traceBack(into path: inout PathData) {
    for end in points.indices.dropLast().reversed() { trace(from: end + 1, to: end, into: &path) }
  }

  /// Adds the way from one point to its neighbour on either side.
  private func trace(from first: Int, to second: Int, into path: inout PathData) {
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
    case .monotone, .catmullRom:
      path.curve(
        to: end, control1: control(at: first, towards: second),
        control2: control(at: second, towards: first))
    }
  }

  /// Returns the point that a curve aims for as it leaves `point`.
  private func control(at point: Int, towards neighbour: Int) -> Position {
    // An end has no slope of its own. So the rest of a path stays as it is when an end is dropped.
    guard point > 0, point < points.count - 1 else { return points[point] }
    let chord = points[point + 1] &- points[point - 1]
    var step = SIMD2<Double>(chord) / (neighbour > point ? 6 : -6)
    if method == .monotone {
      let run = Double(points[neighbour].x - points[point].x) / 3
      // Even steps may differ by a rounding. With one length on both sides, a control is not written.
      if abs(run - step.x) > min(0.2, abs(run) / 4) { step.x = run }
      step.y = step.x * monotoneSlope(at: point)
    }
    // Rounding towards the point keeps a monotone curve from overshooting.
    step.round(.towardZero)
    return points[point] &+ [Int(step.x), Int(step.y)]
  }

  /// Returns the harmonic mean of the slopes on both sides, which is level at a peak.
  private func monotoneSlope(at point: Int) -> Double {
    func slope(after start: Int) -> Double {
      let step = points[start + 1] &- points[start]
      return step.x == 0 ? 0 : Double(step.y) / Double(step.x)
    }
    let before = slope(after: point - 1)
    let after = slope(after: point)
    return before * after > 0 ? 2 * before * after / (before + after) : 0
  }
}
