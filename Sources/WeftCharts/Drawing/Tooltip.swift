/// What a chart says about one place on its index axis, or about one sector. Pointing shows it, and
/// screen readers get all of them as a list.
struct Tooltip: Equatable, Identifiable {
  struct Row: Hashable {
    let name: String
    let color: Color
    let text: String
  }

  /// The value that selecting this place gives.
  let id: PlotValue
  /// Where it is on the index axis.
  let position: Int
  let title: String
  let rows: [Row]
}

extension Plot {
  private static let mostTooltips = 200
  private static let mostRows = 12

  /// The tooltips, in their order on the page. Where marks are too close to point at one by one, a
  /// tooltip is about those that stand out most.
  var tooltips: [Tooltip] {
    let scale = indexAxis.scale
    let shown = placed.filter {
      !$0.end.isNaN && marks[$0.offset].kind != .rule && scale.domain.contains($0.index)
    }
    let places = Set(shown.map(\.index))
    guard let first = places.min(), let last = places.max() else { return [] }

    var groups: [[PlacedMark]]
    if places.count <= Self.mostTooltips {
      groups = Array(Dictionary(grouping: shown, by: \.index).values)
    } else {
      let width = scale.cellWidth(forAtMost: Self.mostTooltips)
      let cells = Dictionary(grouping: shown) { scale.position($0.index).cell(ofWidth: width) }
        .sorted { $0.key < $1.key }.map(\.value)
      groups = mostStriking(in: cells, width: width)
    }
    groups.sort { ($0[0].index < $1[0].index) != scale.isReversed }

    let spacing = places.count > 1 ? (last - first) / Double(places.count - 1) : shown[0].band
    let title = indexAxis.writer(spacing: spacing > 0 ? spacing : 60)
    let text = valueWriter
    var taken: Set<PlotValue> = []
    return groups.compactMap { items in
      // One date has two places if only some of its marks have a unit.
      let own = index(of: marks[items[0].offset])?.value
      let values = [own, indexAxis.values.value(for: items[0].index)].compactMap(\.self)
      guard let value = values.first(where: { taken.insert($0).inserted }) else { return nil }
      let start = items[0].index - (indexAxis.values.unit == nil ? 0 : items[0].band / 2)
      return Tooltip(
        id: value, position: scale.position(items[0].index),
        title: title(indexAxis.values.value(for: start)), rows: rows(for: items, text: text))
    }
  }

  /// What screen readers are told of the first few rules that cross the whole plot.
  var ruleDescriptions: [String] {
    let rules = placed.lazy.filter { marks[$0.offset].kind == .rule }.prefix(Self.mostRows)
    return rules.compactMap { item in
      let mark = marks[item.offset]
      if item.index.isNaN, let value = value(of: mark) {
        return "\(indexAxis.formats.label(of: value)): \(valueWriter(item.end))"
      }
      guard item.end.isNaN, let index = index(of: mark) else { return nil }
      return "\(indexAxis.formats.label(of: index)): \(indexAxis.writer(spacing: 60)(index.value))"
    }
  }

  /// Returns the tooltip that is closest to a selected value, if that is in the domain.
  func tooltip(nearest value: PlotValue, among tooltips: [Tooltip]) -> Tooltip? {
    if let exact = tooltips.first(where: { $0.id == value }) { return exact }
    let number = indexAxis.values.number(for: value)
    guard indexAxis.values.kind != .category, indexAxis.scale.domain.contains(number) else {
      return nil
    }
    var values = indexAxis.values
    let middle = values.place(Coordinate(label: "", value: value, unit: values.unit)).middle
    let position = indexAxis.scale.position(middle)
    return tooltips.min { abs($0.position - position) < abs($1.position - position) }
  }

  private var valueWriter: (Double) -> String {
    let axis = valueAxis
    let length = axis.scale.domain.upperBound - axis.scale.domain.lowerBound
    let write = axis.writer(spacing: length / 10)
    return { write(axis.values.value(for: $0)) }
  }

  /// Returns for each cell the marks at the place that is farthest from the mean of the cell before.
  /// So a cell keeps its tooltip while a live chart moves on.
  private func mostStriking(in cells: [[PlacedMark]], width: Int) -> [[PlacedMark]] {
    cells.indices.compactMap { cell in
      let others = cells[cell == 0 ? min(1, cells.count - 1) : cell - 1]
      let mean = others.reduce(0) { $0 + $1.amount / Double(others.count) }
      guard let striking = cells[cell].max(by: { abs($0.amount - mean) < abs($1.amount - mean) })
      else { return nil }
      // The first cell changes with each point that is dropped. The next one's tooltip will do for it,
      // unless it is a peak or stands apart.
      if cell == 0, cells.count > 1,
        valueAxis.scale.length(striking.amount - mean) <= Double(valueAxis.scale.span / 8),
        indexAxis.scale.length(others[0].index - striking.index) <= Double(2 * width)
      {
        return nil
      }
      return cells[cell].filter { $0.index == striking.index }
    }
  }

  /// Returns a row for each series. Bars that are piled up are added, and other marks give a range.
  private func rows(for items: [PlacedMark], text: (Double) -> String) -> [Tooltip.Row] {
    var keys: [RowKey] = []
    var members: [RowKey: [PlacedMark]] = [:]
    for item in items {
      let mark = marks[item.offset]
      let series = mark.series?.value ?? mark.line ?? mark.lane
      let name =
        series.map(indexAxis.formats.name) ?? value(of: mark).map(indexAxis.formats.label) ?? ""
      let key = RowKey(name: name, kind: mark.kind)
      members[key, default: []].append(item)
      if members.count > keys.count { keys.append(key) }
    }

    var rows: [Tooltip.Row] = []
    for key in keys where rows.count < Self.mostRows {
      guard let items = members[key] else { continue }
      let mark = marks[items[0].offset]
      var extent = Extent()
      if mark.stacking == .unstacked {
        for item in items { extent.add(isRange(mark) ? item.start : item.amount, item.amount) }
      } else {
        let sum = items.reduce(0) { ($0 + $1.amount).finite }
        extent.add(sum, sum)
      }
      guard let range = extent.range else { continue }
      let ends = [range.lowerBound, range.upperBound].map(text)
      let row = Tooltip.Row(
        name: key.name, color: palette.paint(of: mark).color,
        text: ends[0] == ends[1] ? ends[0] : ends.joined(separator: " – "))
      // A line on its area says the same twice. The later mark is on top, so its colour counts.
      rows.removeAll { $0.name == row.name && $0.text == row.text }
      rows.append(row)
    }
    return rows
  }
}

private struct RowKey: Hashable {
  let name: String
  let kind: Mark.Kind
}
