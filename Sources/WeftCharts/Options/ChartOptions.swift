/// What a chart takes from its environment.
struct ChartOptions {
  let x: AxisOptions
  let y: AxisOptions
  let angleSelection: Selection?
  let colors: ColorScale
  /// Where the legend is, or nil if it is hidden.
  let legend: AnnotationPosition?
  let formats: Formats
}

struct AxisOptions {
  let domain: ChartDomain
  let isHidden: Bool
  let marks: AxisMarks
  let title: String?
  let selection: Selection?
}

/// The series that the author has named, and the colours to give out.
struct ColorScale: Equatable {
  var series: [PlotValue] = []
  var paints: [Paint] = []
}

/// A binding to a selected value of any plottable type.
struct Selection {
  let get: () -> PlotValue?
  let set: (PlotValue?) -> Void

  init<Value: Plottable>(_ binding: Binding<Value?>) {
    get = { binding.wrappedValue?.plotted }
    set = { binding.wrappedValue = $0.flatMap(Value.from) }
  }
}
