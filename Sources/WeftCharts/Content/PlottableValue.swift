import WeftFoundation

/// A value for a mark, with a label that says what it is: `.value("Revenue", sale.revenue)`.
///
/// Tooltips and screen readers use the label. It is a key of the app's string catalog.
public struct PlottableValue<Value: Plottable> {
  let coordinate: Coordinate

  /// Creates a labelled value.
  public static func value(_ label: some StringProtocol, _ value: Value) -> Self {
    Self(coordinate: Coordinate(label: String(label), value: value.plotted))
  }
}

extension PlottableValue<Date> {
  /// Creates a value that stands for the whole hour, day, month or other `unit` that a date is in.
  ///
  /// The calendar and the time zone are those of the environment.
  public static func value(_ label: some StringProtocol, _ date: Date, unit: Calendar.Component)
    -> Self
  {
    Self(coordinate: Coordinate(label: String(label), value: .date(date), unit: unit))
  }
}

/// A ``PlottableValue`` of any type.
struct Coordinate {
  let label: String
  let value: PlotValue
  var unit: Calendar.Component?
}
