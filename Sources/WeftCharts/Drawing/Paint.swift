/// A colour, or a linear gradient in the form that SVG takes.
struct Paint: Hashable {
  private struct Stop: Hashable {
    let color: Color
    let offset: String
    let isClear: Bool
  }

  /// For a gradient this is its first colour that is not clear, which tooltips and the legend show.
  let color: Color
  private var stops: [Stop] = []
  /// The x and y of the gradient's start, and of its end.
  private var line: [String] = []

  var isGradient: Bool { !stops.isEmpty }

  init(_ color: Color) {
    self.color = color
  }

  init(_ gradient: LinearGradient) {
    let given = gradient.gradient.stops
    color = given.first { $0.color != .clear }?.color ?? .clear
    line = [gradient.start, gradient.end].flatMap { [$0.x.markup(), $0.y.markup()] }
    stops = given.indices.flatMap { index in
      let isClear = given[index].color == .clear
      // SVG would fade to clear through grey, so a clear stop takes the colours beside it.
      let sources = isClear ? [index - 1, index + 1].filter(given.indices.contains) : [index]
      return sources.map {
        Stop(color: given[$0].color, offset: given[index].location.markup(), isClear: isClear)
      }
    }
  }

  /// Returns the SVG transform that spreads the gradient over a plot of this size, for a path that
  /// is measured from the plot's bottom left corner.
  func transform(width: Int, height: Int) -> String {
    // The width of a live chart often changes, and means nothing to a gradient that runs straight down.
    "matrix(\(line[0] == line[2] ? 1 : width) 0 0 \(height) 0 \(-height))"
  }

  /// Returns the element that marks refer to by `id`. With no `transform` it spans each mark.
  func gradient(id: String, transform: String?) -> some View {
    SVG.linearGradient(
      .id(id), .attribute("gradientTransform", transform),
      .attribute("gradientUnits", transform == nil ? nil : "userSpaceOnUse")
    ) {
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
