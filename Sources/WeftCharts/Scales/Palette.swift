/// The series of a chart in their order, and the colour of each.
struct Palette {
  private static let themeColors: [Color] = [
    .accentColor, .teal, .orange, .pink, .green, .yellow, .cyan, .purple, .red, .brown,
  ]

  private(set) var series: [PlotValue] = []
  private var places: [PlotValue: Int] = [:]
  private let colors: [Color]

  init(_ scale: ColorScale, marks: [Mark]) {
    colors = scale.colors.isEmpty ? Self.themeColors : scale.colors
    for value in scale.series { add(value) }
    for mark in marks {
      if let value = mark.series?.value { add(value) }
    }
  }

  func color(of series: PlotValue?) -> Color {
    series.flatMap { places[$0] }.map { colors[$0 % colors.count] } ?? .accentColor
  }

  func color(of mark: Mark) -> Color { mark.style.color ?? color(of: mark.series?.value) }

  private mutating func add(_ value: PlotValue) {
    // NaN is not equal to itself, so each one would be a series.
    guard value == value, places[value] == nil else { return }
    places[value] = series.count
    series.append(value)
  }
}
