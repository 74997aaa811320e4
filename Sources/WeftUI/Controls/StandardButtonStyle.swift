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
    environment(\.buttonLook, ButtonLook(standard: style))
  }

  /// Gives the buttons and links in this view a style of your own.
  public func buttonStyle(_ style: some ButtonStyle) -> some View {
    environment(
      \.buttonLook,
      ButtonLook(standard: .plain) { AnyView(StyledLabel(style: style, label: $0, role: $1)) })
  }
}

/// The style of buttons, whether it is Weft's or the app's.
struct ButtonLook: Equatable {
  var standard = StandardButtonStyle.automatic
  var custom: ((_ label: AnyView, ButtonRole?) -> AnyView)?

  var isAutomatic: Bool { standard == .automatic }

  static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.standard == rhs.standard && lhs.custom == nil && rhs.custom == nil
  }

  func className(for role: ButtonRole?) -> String {
    custom == nil ? standard.className(for: role) : "weft-unstyled weft-custom"
  }
}

extension EnvironmentValues {
  var buttonLook: ButtonLook {
    get { self[ofType: ButtonLook.self] ?? ButtonLook() }
    set { self[ofType: ButtonLook.self] = newValue }
  }
}
