/// The labels of one axis. They are HTML, so they keep their size whatever the chart's.
///
/// Each says in `--r` how much of the axis it would have if every lesser label were hidden. The
/// stylesheet hides it where that is less than it needs.
struct AxisLabels: View, Equatable {
  private struct TickLabel: Equatable, Identifiable {
    let id: Int
    let text: String
    let style: String
  }

  /// The name of a category is cut short down to this many characters before any is hidden.
  private static let shortestName = 6

  private let isVertical: Bool
  private let labels: [TickLabel]
  private let needs: String

  init(_ axis: PlotAxis, isVertical: Bool) {
    self.isVertical = isVertical
    let ticks = axis.options.isHidden ? [] : axis.ticks
    let gaps = zip(ticks, ticks.dropFirst()).map { axis.scale.length($1.number - $0.number) }
    let gap = Int(gaps.min() ?? Double(axis.scale.span))
    labels = ticks.map { tick in
      let room = gap << min(tick.ordinal.trailingZeroBitCount, 6)
      return TickLabel(
        id: tick.ordinal, text: tick.label,
        style: "--p:\(axis.scale.position(tick.number));--r:\(room)")
    }
    let longest = ticks.map(\.label.count).max() ?? 0
    needs =
      axis.values.kind == .category
      ? "--n:\(min(longest, Self.shortestName));--g:\(gap)" : "--n:\(longest);--g:0"
  }

  var body: some View {
    div(
      .class(isVertical ? "weft-chart-y" : "weft-chart-x"), .attribute("style", needs),
      .aria("hidden", true), .hidden(labels.isEmpty)
    ) {
      ForEach(labels) { label in span(.attribute("style", label.style)) { bdi { label.text } } }
    }
  }
}
