/// Marks that are drawn together and look alike, such as one line or the bars of one series.
struct Layer: Equatable, Identifiable {
  struct ID: Hashable {
    let kind: Mark.Kind
    let series: PlotValue?
    let line: PlotValue?
    /// A line or an area has none here, since all of it looks like its first mark.
    let style: MarkStyle?
  }

  let id: ID
  let paint: Paint
  let style: MarkStyle
  /// What spreads a gradient over the whole plot. Without it, a gradient spans each mark.
  var gradientTransform: String?
  /// The path of a line or an area, measured from the plot's bottom left corner. So a line that slides
  /// through the plot changes only at its ends.
  var outline = ""
  /// The path of dots or rules, on the canvas. A line always has a dot for a point with no neighbour.
  var strokes = ""
  var bars: [Bar] = []
}

/// A bar, in positions on the canvas.
struct Bar: Equatable, Identifiable {
  /// It stays the same while bars are added and dropped elsewhere.
  var id = SIMD2<Int>.zero
  /// Where its middle is on the index axis.
  let index: Int
  /// How much of the index axis it fills, unless `size` is in pixels.
  let thickness: Double
  let size: MarkDimension
  var values: ClosedRange<Int>
}

extension Plot {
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
      var layer = Layer(id: id, paint: palette.paint(of: first), style: first.style.drawable)
      let method = layer.style.interpolation ?? .linear
      switch id.kind {
      case .line:
        (layer.outline, layer.strokes) = line(through: items, method: method)
        if layer.style.hasSymbols { layer.strokes = dots(for: items) }
      case .area: layer.outline = area(under: items, method: method)
      case .point: layer.strokes = dots(for: items)
      case .rule, .sector: layer.strokes = rules(for: items)
      case .bar:
        var repeats: [Int: Int] = [:]
        layer.bars = bars(for: items).map { bar in
          var bar = bar
          repeats[bar.index, default: 0] += 1
          bar.id = [bar.index, repeats[bar.index] ?? 0]
          return bar
        }
      }
      // A level line has no height for a gradient to span, and an area may be mostly cut off.
      if layer.paint.isGradient, id.kind == .line || id.kind == .area && isClipped {
        layer.gradientTransform = layer.paint.transform(width: x.scale.span, height: y.scale.span)
      }
      return layer
    }
  }

  /// A path that is measured from the plot's bottom left corner.
  private var newOutline: PathData {
    let corner: Curve.Position = [x.scale.window.lowerBound, y.scale.window.upperBound]
    return PathData(
      isHorizontal: isHorizontal, origin: isHorizontal ? [corner.y, corner.x] : corner)
  }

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

  private func line(through items: [PlacedMark], method: InterpolationMethod)
    -> (outline: String, dots: String)
  {
    var outline = newOutline
    var dots = PathData(isHorizontal: isHorizontal)
    for run in Reduction.runs(of: vertices(for: items, hasBase: false), along: indexAxis.scale) {
      let curve = Curve(points: run.map { [$0.index, $0.value] }, method: method)
      if run.count == 1 {
        dots.dot(at: curve.points[0])
      } else {
        outline.move(to: curve.points[0])
        curve.trace(into: &outline)
      }
    }
    return (outline.text, dots.text)
  }

  /// Returns a figure for each stretch between gaps. It starts as a line through the same points would.
  private func area(under items: [PlacedMark], method: InterpolationMethod) -> String {
    var outline = newOutline
    for var run in Reduction.runs(of: vertices(for: items, hasBase: true), along: indexAxis.scale) {
      if run.count == 1 {
        // A point with no neighbour becomes a thin strip.
        let reach = indexAxis.scale.cellWidth(forAtMost: 256)
        let point = run[0]
        run = [-reach, reach].map {
          Vertex(index: point.index + $0, value: point.value, base: point.base)
        }
      }
      let edge = Curve(points: run.map { [$0.index, $0.value] }, method: method)
      let base = Curve(points: run.map { [$0.index, $0.base] }, method: method)
      outline.move(to: edge.points[0])
      edge.trace(into: &outline)
      // A fill closes itself with a straight line.
      if run.allSatisfy({ $0.base == run[0].base }) {
        outline.corner(to: base.points[0])
      } else {
        outline.line(to: base.points[run.count - 1])
        base.traceBack(into: &outline)
      }
    }
    return outline.text
  }

  private func dots(for items: [PlacedMark]) -> String {
    var path = PathData(isHorizontal: isHorizontal)
    let all = vertices(for: items, hasBase: false)
    for dot in Reduction.dots(all, along: indexAxis.scale, and: valueAxis.scale) {
      path.dot(at: [dot.index, dot.value])
    }
    return path.text
  }

  private func rules(for items: [PlacedMark]) -> String {
    var seen: Set<[ClosedRange<Int>]> = []
    var path = PathData(isHorizontal: isHorizontal)
    for item in items {
      let box = box(of: item)
      // A rule through the whole plot crosses the canvas, so it need not follow the window.
      let whole = 0...Scale.canvas
      let indexes = item.index.isNaN ? whole : box.indexes
      let values = item.end.isNaN ? whole : box.values
      guard seen.insert([indexes, values]).inserted else { continue }
      path.move(to: [indexes.lowerBound, values.lowerBound])
      path.line(to: [indexes.upperBound, values.upperBound])
    }
    return path.text
  }

  private func bars(for items: [PlacedMark]) -> [Bar] {
    let window = indexAxis.scale.window
    let bars = items.map(bar).filter { bar in
      window.overlaps(bar.index - Int(bar.thickness)...bar.index + Int(bar.thickness))
    }
    guard bars.count > Self.mostBars else { return bars }
    // Bars that are too thin to tell apart become one that covers them all.
    let width = indexAxis.scale.cellWidth(forAtMost: Self.mostBars)
    let cells = Dictionary(grouping: bars) { $0.index.cell(ofWidth: width) }
    return cells.sorted { $0.key < $1.key }.map { cell, bars in
      let ends = bars.flatMap { [$0.values.lowerBound, $0.values.upperBound] }.sorted()
      let isThin = bars[0].thickness < Double(width)
      return Bar(
        index: isThin ? cell * width + width / 2 : bars[0].index,
        thickness: isThin ? Double(width) : bars[0].thickness,
        size: isThin ? .automatic : bars[0].size, values: ends[0]...ends[ends.count - 1])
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
    // A bar that is cut off ends just out of sight, so that its gradient spans what shows.
    let window = valueAxis.scale.window
    let reach = window.lowerBound - window.count / 16...window.upperBound + window.count / 16
    return Bar(
      index: indexAxis.scale.position(middle), thickness: indexAxis.scale.length(room * share),
      size: size, values: (ends[0]...ends[1]).clamped(to: reach))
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
