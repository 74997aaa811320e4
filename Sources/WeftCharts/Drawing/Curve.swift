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
      path.curve(to: end, control: control(at: second, towards: first))
    }
  }

  /// Returns the point that a curve aims for as it leaves `point`. The two of a point mirror each
  /// other, so a path has to name only one.
  private func control(at point: Int, towards neighbour: Int) -> Position {
    // An end has no slope of its own. So the rest of a path stays as it is when an end is dropped.
    guard point > 0, point < points.count - 1 else { return points[point] }
    let before = SIMD2<Double>(points[point] &- points[point - 1])
    let after = SIMD2<Double>(points[point + 1] &- points[point])
    var step = (before + after) / 6
    if before.x * after.x > 0 {
      // Reaching a third of the way to the nearer neighbour, the curve never turns back.
      step *= min(abs(before.x), abs(after.x)) / 3 / abs(step.x)
      if method == .monotone { step.y = step.x * Self.monotoneSlope(before, after) }
    } else if method == .monotone || before.x * after.x == 0 {
      step = .zero
    }
    if neighbour < point { step = -step }
    // Rounding towards the point keeps a monotone curve from overshooting.
    step.round(.towardZero)
    return points[point] &+ [Int(step.x), Int(step.y)]
  }

  /// Returns the harmonic mean of the slopes on both sides, which is level at a peak.
  private static func monotoneSlope(_ before: SIMD2<Double>, _ after: SIMD2<Double>) -> Double {
    let first = before.y / before.x
    let second = after.y / after.x
    return first * second > 0 ? 2 * first * second / (first + second) : 0
  }
}
