/// All the words that this module shows to visitors.
enum ChartWords {
  /// A chart shows this when it has nothing to draw.
  static let noData = "No data"
  /// This names a run of sectors that are too thin to tell apart.
  static let other = "Other"
  /// This names a chart for screen readers when its values have no label.
  static let chart = "Chart"

  /// Returns a chart's name for screen readers, such as "Revenue by Month".
  static func name(of value: String, by index: String) -> String { "\(value) by \(index)" }
}
