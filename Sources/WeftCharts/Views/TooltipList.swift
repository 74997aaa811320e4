/// The tooltips of a plot. Each is the item of a list, and the stylesheet shows it while the pointer
/// is over its strip of the plot.
struct TooltipList: View {
  private let tooltips: [Tooltip]
  private let isHorizontal: Bool
  private let chooser: Chooser?
  /// How far each strip reaches back from its tooltip, to halfway to the one before.
  private let reaches: [Int]
  /// The reach of all strips, if the tooltips are about evenly spaced.
  private let commonReach: Int?

  init(_ plot: Plot) {
    let tooltips = plot.tooltips
    self.tooltips = tooltips
    isHorizontal = plot.isHorizontal
    chooser = plot.indexAxis.options.selection.map { selection in
      Chooser(
        selection: selection, values: tooltips.map(\.id),
        selected: selection.get().flatMap { plot.tooltip(nearest: $0, among: tooltips) }?.id,
        isRightToLeft: plot.indexAxis.formats.isRightToLeft)
    }
    let reaches = zip(tooltips, tooltips.dropFirst()).map { ($1.position - $0.position) / 2 }
    self.reaches = [0] + reaches
    commonReach = Self.common(of: reaches, span: plot.indexAxis.scale.span)
  }

  private static func common(of reaches: [Int], span: Int) -> Int? {
    guard let least = reaches.min(), let most = reaches.max() else { return 0 }
    // A power of two seldom changes in a live chart. It will do if it is within a few pixels.
    let rounded = 1 << (Int.bitWidth - (least * 3 / 4).leadingZeroBitCount)
    if max(most - rounded, rounded - least) <= span / 128 { return rounded }
    return most <= least + least / 4 + 1 ? least : nil
  }

  var body: some View {
    ul(
      .class(isHorizontal ? "weft-chart-rows" : "weft-chart-columns"),
      .attribute("style", commonReach.map { "--g:\($0)" })
    ) {
      ForEach(Array(tooltips.enumerated()), id: \.element.id) { place, tooltip in
        let reach = commonReach == nil ? ";--g:\(reaches[place])" : ""
        li(.attribute("style", "--p:\(tooltip.position)\(reach)")) { tooltip.box }
          .choosing(tooltip.id, with: chooser)
      }
    }
    .movingSelection(with: chooser)
  }
}

extension Tooltip {
  /// The box that shows. It and its first row are part of their item's template, which makes a new item
  /// smaller on the wire.
  var box: some View {
    div(.class("weft-chart-tip")) {
      b(.attribute("dir", "auto")) { self.title }
      line(for: rows.first)
      ForEach(rows.indices.dropFirst(), id: \.self) { line(for: rows[$0]) }
    }
  }

  private func line(for row: Row?) -> some View {
    div(.style("--c", row?.color.css)) {
      span { row?.name ?? "" }
      " "
      bdi { row?.text ?? "" }
    }
  }
}
