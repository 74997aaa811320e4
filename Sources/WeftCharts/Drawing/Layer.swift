/// Marks that are drawn together and look alike, such as one line or the bars of one series.
struct Layer: Equatable, Identifiable {
  struct ID: Hashable {
    let kind: Mark.Kind
    let series: PlotValue?
    let line: PlotValue?
    /// A line or an area has none here, since all of it looks like its first mark.
    let style: MarkStyle?
  }

  /// What one element of a layer draws.
  enum Figure: Equatable {
    case path(String)
    /// A point of a line that has no neighbour to be joined to.
    case lonePoint(String)
    case bar(Bar)
  }

  /// One element. Its key stays the same while points are added and dropped elsewhere.
  struct Piece: Equatable, Identifiable {
    let id: SIMD2<Int>
    let figure: Figure
  }

  let id: ID
  let color: Color
  let style: MarkStyle
  let pieces: [Piece]
}

/// A bar, in positions on the canvas.
struct Bar: Equatable {
  /// Where its middle is on the index axis.
  let index: Int
  /// How much of the index axis it fills, unless `size` is in pixels.
  let thickness: Double
  let size: MarkDimension
  var values: ClosedRange<Int>
}

extension Plot {
  /// A path is cut into up to about this many pieces, so that a new point changes little markup.
  private static let mostPieces = 256
  private static let mostBars = 512

  /// The layers, in the order of their first marks.
  var layers: [Layer] {
    var ids: [Layer.ID] = []
    var members: [Layer.ID: [PlacedMark]] = [:]
    for item in placed {
      let mark = marks[item.offset]
      let isJoined = mark.kind == .line || mark.kind == .area
      let id = Layer.ID(
        kind: mark.kind, series: mark.series?.value.unlessNaN, line: mark.line?.unlessNaN,
        style: isJoined ? nil : mark.style.drawable)
      members[id, default: []].append(item)
      if members.count > ids.count { ids.append(id) }
    }
    return ids.compactMap { id in
      guard let items = members[id] else { return nil }
      let first = marks[items[0].offset]
      var color = palette.color(of: first)
      var style = first.style.drawable
      // A see-through line would be darker where its pieces meet, so the layer fades as a whole.
      while id.kind == .line, let faded = color.faded {
        color = faded.base
        style.opacity = (style.opacity ?? 1) * faded.opacity
      }
      let figures =
        switch id.kind {
        case .line, .area: paths(for: items, isArea: id.kind == .area, style: style, color: color)
        case .point: dots(for: items)
        case .bar: bars(for: items)
        case .rule, .sector: rules(for: items)
        }
      var repeats: [Int: Int] = [:]
      let pieces = figures.map { place, figure in
        repeats[place, default: 0] += 1
        return Layer.Piece(id: [place, repeats[place] ?? 0], figure: figure)
      }
      return Layer(id: id, color: color, style: style, pieces: pieces)
    }
  }

  private typealias Figures = [(place: Int, figure: Layer.Figure)]

  private func vertices(for items: [PlacedMark], hasBase: Bool) -> [Vertex] {
    let index = indexAxis.scale
    let value = valueAxis.scale
    var gaps = 0
    return items.compactMap { item in
      guard !item.end.isNaN else {
        gaps += 1
        return nil
      }
      return Vertex(
        index: index.position(item.index), value: value.position(item.end),
        base: hasBase ? value.position(item.start) : 0, gaps: gaps)
    }
  }

  private func paths(for items: [PlacedMark], isArea: Bool, style: MarkStyle, color: Color)
    -> Figures
  {
    // Dashes would start again in each piece. A colour may still be see-through in one mode only.
    let isWhole = !isArea && (style.stroke?.dash.isEmpty == false || color.isTranslucent)
    // A browser has to blend the pieces of an area, so those are fewer.
    let width = indexAxis.scale.cellWidth(forAtMost: isArea ? Self.mostPieces : 2 * Self.mostPieces)
    let method = style.interpolation ?? .linear
    var figures: Figures = []
    for run in Reduction.runs(of: vertices(for: items, hasBase: isArea), along: indexAxis.scale) {
      guard run.count > 1 else {
        figures.append((run[0].index, lonePoint(run[0], isArea: isArea)))
        continue
      }
      let edge = Curve(points: run.map { [$0.index, $0.value] }, method: method)
      let base = isArea ? Curve(points: run.map { [$0.index, $0.base] }, method: method) : nil
      var start = 0
      for end in 1..<run.count {
        let crossesCell =
          run[end].index.cell(ofWidth: width) != run[start].index.cell(ofWidth: width)
        guard end == run.count - 1 || crossesCell && !isWhole else { continue }
        figures.append((run[start].index, .path(piece(start..<end, of: edge, above: base))))
        start = end
      }
    }
    return figures
  }

  /// Returns the path for some steps of a curve, and for an area the way back along its base.
  private func piece(_ steps: Range<Int>, of edge: Curve, above base: Curve?) -> String {
    var path = PathData(isHorizontal: isHorizontal)
    path.move(to: edge.points[steps.lowerBound])
    for step in steps { edge.trace(from: step, to: step + 1, into: &path) }
    guard let base else { return path.text }
    let first = base.points[steps.lowerBound]
    path.line(to: base.points[steps.upperBound])
    if steps.allSatisfy({ base.points[$0 + 1].y == first.y }) {
      path.line(to: first)
    } else {
      for step in steps.reversed() { base.trace(from: step + 1, to: step, into: &path) }
    }
    return path.text
  }

  /// Returns a dot for a point with no neighbour, or for an area a thin strip.
  private func lonePoint(_ vertex: Vertex, isArea: Bool) -> Layer.Figure {
    var path = PathData(isHorizontal: isHorizontal)
    guard isArea else {
      path.dot(at: [vertex.index, vertex.value])
      return .lonePoint(path.text)
    }
    let reach = indexAxis.scale.cellWidth(forAtMost: Self.mostPieces)
    path.move(to: [vertex.index - reach, vertex.value])
    path.line(to: [vertex.index + reach, vertex.value])
    path.line(to: [vertex.index + reach, vertex.base])
    path.line(to: [vertex.index - reach, vertex.base])
    return .path(path.text)
  }

  private func dots(for items: [PlacedMark]) -> Figures {
    let width = indexAxis.scale.cellWidth(forAtMost: Self.mostPieces)
    let dots = Reduction.dots(
      vertices(for: items, hasBase: false), along: indexAxis.scale, and: valueAxis.scale)
    let cells = Dictionary(grouping: dots) { $0.index.cell(ofWidth: width) }
    return cells.sorted { $0.key < $1.key }.map { _, dots in
      var path = PathData(isHorizontal: isHorizontal)
      for dot in dots { path.dot(at: [dot.index, dot.value]) }
      return (dots[0].index, .path(path.text))
    }
  }

  private func rules(for items: [PlacedMark]) -> Figures {
    var seen: Set<String> = []
    return items.compactMap { item in
      let box = box(of: item)
      // A rule through the whole plot crosses the canvas, so it need not follow the window.
      let whole = 0...Scale.canvas
      let indexes = item.index.isNaN ? whole : box.indexes
      let values = item.end.isNaN ? whole : box.values
      var path = PathData(isHorizontal: isHorizontal)
      path.move(to: [indexes.lowerBound, values.lowerBound])
      path.line(to: [indexes.upperBound, values.upperBound])
      return seen.insert(path.text).inserted ? (indexes.lowerBound, .path(path.text)) : nil
    }
  }

  private func bars(for items: [PlacedMark]) -> Figures {
    let window = indexAxis.scale.window
    let bars = items.map(bar).filter { bar in
      window.overlaps(bar.index - Int(bar.thickness)...bar.index + Int(bar.thickness))
    }
    guard bars.count > Self.mostBars else { return bars.map { ($0.index, .bar($0)) } }
    // Bars that are too thin to tell apart become one that covers them all.
    let width = indexAxis.scale.cellWidth(forAtMost: Self.mostBars)
    let cells = Dictionary(grouping: bars) { $0.index.cell(ofWidth: width) }
    return cells.sorted { $0.key < $1.key }.map { cell, bars in
      let ends = bars.flatMap { [$0.values.lowerBound, $0.values.upperBound] }.sorted()
      let isThin = bars[0].thickness < Double(width)
      let bar = Bar(
        index: isThin ? cell * width + width / 2 : bars[0].index,
        thickness: isThin ? Double(width) : bars[0].thickness,
        size: isThin ? .automatic : bars[0].size, values: ends[0]...ends[ends.count - 1])
      return (bar.index, .bar(bar))
    }
  }

  private func bar(for item: PlacedMark) -> Bar {
    let size = marks[item.offset].size
    var middle = item.index
    var room = item.band
    var share = 0.7
    if let lane = marks[item.offset].lane.flatMap({ lanes[$0] }) {
      room = item.band * 0.8 / Double(lanes.count)
      middle += room * (Double(lane) - Double(lanes.count - 1) / 2)
      share = 0.9
    }
    if case .ratio(let ratio) = size { share = ratio.limited(to: 0...1) }
    if case .inset = size { share = 1 }
    let ends = [item.start, item.end].map(valueAxis.scale.position).sorted()
    return Bar(
      index: indexAxis.scale.position(middle), thickness: indexAxis.scale.length(room * share),
      size: size, values: ends[0]...ends[1])
  }

  /// Returns the positions that a mark covers.
  func box(of item: PlacedMark) -> (indexes: ClosedRange<Int>, values: ClosedRange<Int>) {
    func range(_ first: Double, _ second: Double, on scale: Scale) -> ClosedRange<Int> {
      guard !first.isNaN else { return scale.window }
      let ends = [first, second].map(scale.position).sorted()
      return ends[0]...ends[1]
    }
    let kind = marks[item.offset].kind
    if kind == .bar {
      let bar = bar(for: item)
      let reach = Int(bar.thickness / 2)
      return (bar.index - reach...bar.index + reach, bar.values)
    }
    let reach = kind == .rule ? item.band / 2 : 0
    return (
      range(item.index - reach, item.index + reach, on: indexAxis.scale),
      range(item.start, item.end, on: valueAxis.scale)
    )
  }
}

extension PlotValue {
  /// The value, or nil if it is not equal to itself and so cannot be a key.
  fileprivate var unlessNaN: PlotValue? { self == self ? self : nil }
}

extension MarkStyle {
  /// The style with a stroke whose lengths are finite and not negative.
  fileprivate var drawable: MarkStyle {
    guard var stroke else { return self }
    stroke.lineWidth = stroke.lineWidth.limited(to: 0...1000)
    stroke.dash = stroke.dash.map { $0.limited(to: 0...1000) }
    var style = self
    style.stroke = stroke
    return style
  }
}

extension Color {
  fileprivate var isTranslucent: Bool { css.contains("transparent") || css.contains("/") }
}
