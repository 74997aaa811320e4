/// A point of a line, an area or a cloud of dots, in positions on the canvas.
struct Vertex: Equatable {
  let index: Int
  let value: Int
  /// Where an area starts on the value axis.
  let base: Int
  /// How many missing values come before it. Neighbours that differ in this have a gap between them.
  var gaps = 0
}

/// Leaves out the points that nobody could see, and never an extreme.
enum Reduction {
  /// No series of up to this many points is reduced.
  static let threshold = 1000
  private static let mostColumns = 800

  /// Returns the stretches of a line between its gaps. Where many points share a column that is
  /// about a pixel wide, only the highest and the lowest stay.
  static func runs(of vertices: [Vertex], along scale: Scale) -> [[Vertex]] {
    var kept = vertices
    var narrowestGap = 0
    if vertices.count > threshold {
      let width = scale.cellWidth(forAtMost: mostColumns)
      let window = scale.window
      narrowestGap = 2 * width
      kept = extremes(of: vertices, keepingEnds: false) { offset in
        // All that lies beyond one end of the window is one column.
        let index = vertices[offset].index
        return index < window.lowerBound
          ? .min : index > window.upperBound ? .max : index.cell(ofWidth: width)
      }
      // A line that goes back and forth has few neighbours in any column.
      if kept.count > 5 * mostColumns {
        let length = vertices.count / mostColumns + 1
        kept = extremes(of: vertices, keepingEnds: true) { $0 / length }
      }
    }
    var runs: [[Vertex]] = []
    for vertex in kept {
      if let last = runs.last?.last,
        last.gaps == vertex.gaps || abs(vertex.index - last.index) < narrowestGap
      {
        runs[runs.count - 1].append(vertex)
      } else {
        runs.append([vertex])
      }
    }
    return runs
  }

  /// Returns one dot for each cell of a grid that is about as fine as a dot, and the outermost ones.
  static func dots(_ vertices: [Vertex], along index: Scale, and value: Scale) -> [Vertex] {
    guard vertices.count > threshold else { return vertices }
    let indexWindow = index.window
    let valueWindow = value.window
    let shown = vertices.filter { indexWindow.contains($0.index) && valueWindow.contains($0.value) }
    let width = index.cellWidth(forAtMost: 160)
    let height = value.cellWidth(forAtMost: 64)
    var taken: Set<SIMD2<Int>> = []
    let spread = shown.filter {
      taken.insert([$0.index.cell(ofWidth: width), $0.value.cell(ofWidth: height)]).inserted
    }
    return spread
      + extremes(of: shown, keepingEnds: true) { _ in 0 }.filter { !spread.contains($0) }
  }

  /// Returns, in their order, the highest and lowest vertices of each run that has one `group`.
  /// With `keepingEnds`, those that lie farthest each way along the index axis stay too.
  private static func extremes(of vertices: [Vertex], keepingEnds: Bool, group: (Int) -> Int)
    -> [Vertex]
  {
    var kept: [Vertex] = []
    var start = 0
    while start < vertices.count {
      let current = group(start)
      var end = start + 1
      while end < vertices.count, group(end) == current { end += 1 }

      var offsets: Set<Int> = []
      func keepExtremes(of measure: (Vertex) -> Int) {
        var lowest = start
        var highest = start
        for offset in start..<end {
          if measure(vertices[offset]) < measure(vertices[lowest]) { lowest = offset }
          if measure(vertices[offset]) > measure(vertices[highest]) { highest = offset }
        }
        if lowest != highest || offsets.isEmpty { offsets.formUnion([lowest, highest]) }
      }
      keepExtremes(of: \.value)
      keepExtremes(of: \.base)
      if keepingEnds || current == .min || current == .max { keepExtremes(of: \.index) }
      if start == 0 { offsets.insert(0) }
      if end == vertices.count { offsets.insert(end - 1) }
      kept += offsets.sorted().map { vertices[$0] }
      start = end
    }
    return kept
  }
}
