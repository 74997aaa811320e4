/// The series of a chart in their order, and the colour of each.
struct Palette {
  private static let themeColors: [Color] = [
    .accentColor, .teal, .orange, .pink, .green, .yellow, .cyan, .purple, .red, .brown,
  ]

  private(set) var series: [PlotValue] = []
  private var places: [PlotValue: Int] = [:]
  private let paints: [Paint]

  init(_ scale: ColorScale, marks: [Mark]) {
    paints = scale.paints.isEmpty ? Self.themeColors.map(Paint.init) : scale.paints
    for value in scale.series { add(value) }
    for mark in marks {
      if let value = mark.series?.value { add(value) }
    }
  }

  func paint(of series: PlotValue?) -> Paint {
    series.flatMap { places[$0] }.map { paints[$0 % paints.count] } ?? Paint(.accentColor)
  }

  func paint(of mark: Mark) -> Paint { mark.style.paint ?? paint(of: mark.series?.value) }

  private mutating func add(_ value: PlotValue) {
    // NaN is not equal to itself, so each one would be a series.
    guard value == value, places[value] == nil else { return }
    places[value] = series.count
    series.append(value)
  }
}
