/// How a ``List`` looks.
@nonexhaustive
public enum ListStyle: String, CaseIterable, Sendable {
  /// Rows in one bordered box.
  case automatic
  /// Rows and separators from edge to edge, on whatever is behind them.
  case plain
  /// Like `plain`, with a margin on both sides.
  case inset
  /// Each section as a band from edge to edge, on a tinted ground.
  case grouped
  /// Each section as a rounded card, on a tinted ground.
  case insetGrouped = "inset-grouped"
  /// Rounded rows with no separators, of which the selected one or the link to this page stands out.
  case sidebar
}

extension View {
  /// Sets the style of the lists in this view.
  public func listStyle(_ style: ListStyle) -> some View {
    environment(\.listStyle, style)
  }
}

extension EnvironmentValues {
  var listStyle: ListStyle {
    get { self[ofType: ListStyle.self] ?? .automatic }
    set { self[ofType: ListStyle.self] = newValue }
  }
}
