/// A mark in the numbers of its plot's axes.
struct PlacedMark {
  /// Where the mark is in the plot's marks.
  let offset: Int
  /// The middle of the mark on the index axis. It is NaN for a rule along that whole axis.
  var index: Double
  /// How much of the index axis is the mark's to fill.
  var band: Double
  /// Where the mark starts on the value axis. It is NaN for a rule along that whole axis.
  var start: Double
  /// Where the mark ends on the value axis. It is NaN for a missing value.
  var end: Double
  /// The value before any stacking.
  let amount: Double
}

/// Marks placed against two axes.
///
/// Marks are lined up along the *index axis*, and measured along the *value axis*. The index axis
/// is x, unless the bars lie on their side.
struct Plot {
  let marks: [Mark]
  let placed: [PlacedMark]
  let isHorizontal: Bool
  let indexAxis: PlotAxis
  let valueAxis: PlotAxis
  /// The place of each value of `position(by:)`.
  let lanes: [PlotValue: Int]
  let palette: Palette

  var x: PlotAxis { isHorizontal ? valueAxis : indexAxis }
  var y: PlotAxis { isHorizontal ? indexAxis : valueAxis }

  /// Whether some mark reaches beyond an axis.
  var isClipped: Bool { indexAxis.isExceeded || valueAxis.isExceeded }

  /// Whether there is nothing to draw.
  var isEmpty: Bool { !placed.contains { !$0.end.isNaN || marks[$0.offset].kind == .rule } }

  init(marks: [Mark], palette: Palette, options: ChartOptions) {
    self.marks = marks
    self.palette = palette
    let calendar = options.formats.calendar
    let xValues = AxisValues(
      first: marks.first { $0.x != nil }?.x?.value, domain: options.x.domain, calendar: calendar)
    let yValues = AxisValues(
      first: marks.first { $0.y != nil }?.y?.value, domain: options.y.domain, calendar: calendar)
    let firstBar = marks.first { $0.kind == .bar }
    let isHorizontal =
      firstBar?.xEnd != nil
      || yValues.kind == .category && xValues.kind != .category
      || firstBar != nil && yValues.kind == .date && xValues.kind == .number
    self.isHorizontal = isHorizontal

    var indexes = isHorizontal ? yValues : xValues
    var values = isHorizontal ? xValues : yValues
    var placed = marks.indices.compactMap {
      Self.place(marks[$0], at: $0, isHorizontal: isHorizontal, &indexes, &values)
    }
    Self.giveBarsRoom(&placed, of: marks, kind: indexes.kind)
    if values.kind == .number { Stacking.stack(&placed, of: marks) }
    self.placed = placed

    var lanes: [PlotValue: Int] = [:]
    var indexExtent = Extent()
    var valueExtent = Extent()
    // This leaves out the zero that bars and areas stand on.
    var dataExtent = Extent()
    for item in placed {
      let kind = marks[item.offset].kind
      if let lane = marks[item.offset].lane, lanes[lane] == nil { lanes[lane] = lanes.count }
      let reach = kind == .bar || kind == .rule ? item.band / 2 : 0
      indexExtent.add(item.index - reach, item.index + reach)
      valueExtent.add(item.start, item.end)
      let hasEnd = marks[item.offset].valueEnd(isHorizontal: isHorizontal) != nil
      dataExtent.add(item.start == 0 && !hasEnd ? item.end : item.start, item.end)
    }
    self.lanes = lanes

    let isScatter = marks.allSatisfy { $0.kind == .point || $0.kind == .rule }
    let isShare = marks.contains { $0.stacking == .normalized }
    indexAxis = PlotAxis(
      indexes, extent: indexExtent.range, fitting: indexExtent.range,
      role: isScatter ? .scatter : .index,
      isVertical: isHorizontal, options: isHorizontal ? options.y : options.x,
      formats: options.formats)
    let valueOptions = isHorizontal ? options.x : options.y
    let fitted = valueOptions.domain.includesZero == false ? dataExtent : valueExtent
    valueAxis = PlotAxis(
      values, extent: valueExtent.range, fitting: fitted.range, role: isShare ? .share : .value,
      isVertical: !isHorizontal, options: valueOptions,
      formats: options.formats)
  }

  /// Returns what a mark has on the index axis.
  func index(of mark: Mark) -> Coordinate? { isHorizontal ? mark.y : mark.x }

  /// Returns what a mark has on the value axis.
  func value(of mark: Mark) -> Coordinate? { isHorizontal ? mark.x : mark.y }

  /// Returns whether a mark is given by two values, and not by one.
  func isRange(_ mark: Mark) -> Bool { mark.valueEnd(isHorizontal: isHorizontal) != nil }

  /// Returns nil for a mark that has no place. A line or an area keeps a missing value as a gap.
  private static func place(
    _ mark: Mark, at offset: Int, isHorizontal: Bool, _ indexes: inout AxisValues,
    _ values: inout AxisValues
  ) -> PlacedMark? {
    let index = isHorizontal ? mark.y : mark.x
    let value = isHorizontal ? mark.x : mark.y
    var (middle, band) = index.map { indexes.place($0) } ?? (.nan, 0)
    if mark.kind == .rule { band = 0 }
    if let indexEnd = isHorizontal ? mark.yEnd : mark.xEnd {
      let last = indexes.place(indexEnd).middle
      band = abs(last - middle).finite
      middle = middle / 2 + last / 2
    }
    if index != nil, middle.isNaN { return nil }

    var start = value.map { values.place($0).middle } ?? .nan
    var end = start
    if let valueEnd = mark.valueEnd(isHorizontal: isHorizontal) {
      end = values.place(valueEnd).middle
    } else if mark.kind == .bar || mark.kind == .area, values.kind != .date {
      start = 0
    }
    if value != nil, start.isNaN || end.isNaN {
      guard mark.kind == .line || mark.kind == .area else { return nil }
      start = .nan
      end = .nan
    }
    return PlacedMark(
      offset: offset, index: middle, band: band, start: start, end: end, amount: end)
  }

  /// Gives bars on a continuous axis the distance between the two that are closest.
  private static func giveBarsRoom(
    _ placed: inout [PlacedMark], of marks: [Mark], kind: AxisValues.Kind
  ) {
    let bars = placed.indices.filter {
      placed[$0].band == 0 && marks[placed[$0].offset].kind == .bar
    }
    let indexes = bars.map { placed[$0].index }.sorted()
    let closest = zip(indexes, indexes.dropFirst()).map { $1 - $0 }.filter { $0 > 0 }.min()
    for bar in bars { placed[bar].band = closest?.finite ?? (kind == .date ? 86_400 : 1) }
  }
}

/// The range of the numbers that have been added, NaN aside.
struct Extent {
  private var lower = Double.infinity
  private var upper = -Double.infinity

  var range: ClosedRange<Double>? { lower <= upper ? lower.finite...upper.finite : nil }

  mutating func add(_ first: Double, _ second: Double) {
    lower = .minimum(lower, .minimum(first, second))
    upper = .maximum(upper, .maximum(first, second))
  }
}
