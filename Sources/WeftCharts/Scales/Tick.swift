/// A labelled place on an axis.
struct Tick {
  /// Where the label is.
  let number: Double
  /// The value that the label names.
  let value: PlotValue
  var label: String
  /// The tick's number in a count that does not depend on the domain. Where labels lack room, those
  /// with odd numbers go first.
  let ordinal: Int
}
