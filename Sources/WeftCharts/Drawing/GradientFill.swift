/// A linear gradient in the form that SVG takes. It spans each area or bar that it fills.
struct GradientFill: Hashable {
  private struct Stop: Hashable {
    let color: Color
    let offset: String
    let isClear: Bool
  }

  private let stops: [Stop]
  /// The x and y of the start, and of the end.
  private let line: [String]

  var firstColor: Color { stops.first?.color ?? .clear }

  init(_ gradient: LinearGradient) {
    line = [gradient.start, gradient.end].flatMap { [$0.x.markup(), $0.y.markup()] }
    let given = gradient.gradient.stops
    stops = given.indices.flatMap { index in
      let isClear = given[index].color == .clear
      // SVG would fade to clear through grey, so a clear stop takes the colours beside it.
      let sources = isClear ? [index - 1, index + 1].filter(given.indices.contains) : [index]
      return sources.map {
        Stop(color: given[$0].color, offset: given[index].location.markup(), isClear: isClear)
      }
    }
  }

  /// Returns the element that a fill refers to by `id`.
  func definition(id: String) -> some View {
    SVG.linearGradient(.id(id)) {
      ForEach(stops.indices) { index in
        let stop = stops[index]
        SVG.stop(
          .attribute("offset", stop.offset), .style("stop-color", stop.color.css),
          .attribute("stop-opacity", stop.isClear ? "0" : nil))
      }
    }
    .attributes(zip(["x1", "y1", "x2", "y2"], line).map { .attribute($0, $1) })
  }
}
