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
  private static let shortestName = 3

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
    let longest = ticks.map { Self.width(of: $0.label) }.max() ?? 0
    needs =
      axis.values.kind == .category
      ? "--n:\(min(longest, Self.shortestName));--g:\(gap)" : "--n:\(longest);--g:0"
  }

  /// Returns about how many digits wide a label is. East Asian characters are the wide ones.
  private static func width(of label: String) -> Int {
    let halves = label.reduce(0) { sum, character in
      let isWide = character.unicodeScalars.contains { $0.value >= 0x2E80 }
      return sum + (isWide ? 4 : character.isWhitespace || ".,:".contains(character) ? 1 : 2)
    }
    return (halves + 1) / 2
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
