/// How a ``Button`` looks.
@nonexhaustive
public enum StandardButtonStyle: Sendable {
  /// Prominent for a form's submit button, and otherwise bordered.
  case automatic
  /// With an outline.
  case bordered
  /// Filled with the accent colour.
  case borderedProminent
  /// The label in the accent colour.
  case borderless
  /// The label as it is.
  case plain

  func className(for role: ButtonRole?) -> String {
    switch self {
    case .automatic: role == .submit ? "weft-prominent" : "weft-bordered"
    case .bordered: "weft-bordered"
    case .borderedProminent: "weft-prominent"
    case .borderless: "weft-borderless"
    case .plain: "weft-unstyled"
    }
  }
}

extension View {
  /// Sets the style of the buttons in this view.
  public func buttonStyle(_ style: StandardButtonStyle) -> some View {
    environment(\.buttonStyle, style)
  }
}

extension EnvironmentValues {
  var buttonStyle: StandardButtonStyle {
    get { self[ofType: StandardButtonStyle.self] ?? .automatic }
    set { self[ofType: StandardButtonStyle.self] = newValue }
  }
}
