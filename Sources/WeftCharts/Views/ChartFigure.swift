/// The stylesheet of charts. A page links it once it shows one.
package let chartsStylesheet = BuiltInStylesheet(path: "/_weft/charts.css", text: stylesheetText)

/// A chart's outermost element, with the plot or the pie and the legend.
struct ChartFigure: View {
  private enum Drawing {
    case empty
    case plot(PlotView)
    case pie(PieView)
  }

  private static let mostLegendEntries = 40

  private let drawing: Drawing
  private let name: String
  private let legend: [Tooltip.Row]
  private let legendPosition: AnnotationPosition

  /// Works out all that is drawn, so that the marks themselves need not be kept.
  init(marks: [Mark], options: ChartOptions) {
    let palette = Palette(options.colors, marks: marks)
    let value: Coordinate?
    let index: Coordinate?
    if let first = marks.first(where: { $0.kind == .sector }) {
      let sectors = Sector.all(in: marks, palette: palette, options: options)
      drawing = sectors.isEmpty ? .empty : .pie(PieView(sectors: sectors, options: options))
      value = first.y
      index = first.series
    } else {
      let plot = Plot(marks: marks, palette: palette, options: options)
      let first = marks.first { $0.kind != .rule }
      drawing = plot.isEmpty ? .empty : .plot(PlotView(plot))
      value = first.flatMap(plot.value)
      index = first.flatMap(plot.index)
    }
    let formats = options.formats
    let labels = [value, index].compactMap(\.self).map(formats.label).filter { !$0.isEmpty }
    name =
      labels.count == 2
      ? formats.localize(.own("\(labels[0]) by \(labels[1])"))
      : labels.first ?? formats.localize(.own("Chart"))
    legendPosition = options.legend ?? .bottom
    legend = palette.series.prefix(options.legend == nil ? 0 : Self.mostLegendEntries).map {
      Tooltip.Row(name: options.formats.name(of: $0), color: palette.paint(of: $0).color, text: "")
    }
  }

  var body: some View {
    div(.role("figure"), .aria("label", name), .data("legend", legendPosition.rawValue)) {
      switch drawing {
      case .empty: div(.class("weft-chart-body weft-chart-empty")) { Text(.own("No data")) }
      case .plot(let plot): plot
      case .pie(let pie): pie
      }
      // The tooltips name each series for screen readers.
      div(.aria("hidden", true), .hidden(legend.isEmpty)) {
        ForEach(legend.indices) { place in
          span(.style("--c", legend[place].color.css)) { legend[place].name }
        }
      }
      .classed("weft-chart-legend", of: chartsStylesheet, to: .element)
    }
    .classed("weft-chart weft-fill-x weft-fill-y", of: defaultStylesheet, to: .size)
  }
}
