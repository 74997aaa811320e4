/// A switch for a Boolean.
public struct Toggle: StandardView {
  /// What the switch is for.
  public let label: AnyView?
  /// Whether it is on.
  public let isOn: Binding<Bool>

  /// Creates a switch with a title.
  public init(_ titleKey: LocalizedStringKey, isOn: Binding<Bool>) {
    label = titleKey.asLabel
    self.isOn = isOn
  }

  /// Creates a switch with a title and an icon.
  public init(_ titleKey: LocalizedStringKey, systemImage: String, isOn: Binding<Bool>) {
    self.init(isOn: isOn) { Label(titleKey, systemImage: systemImage) }
  }

  /// Creates a switch with any view as its label.
  public init(isOn: Binding<Bool>, @ViewBuilder label: () -> some View) {
    self.label = AnyView(label())
    self.isOn = isOn
  }

  /// A checkbox with the role `switch`, and its label.
  public var body: some View { StyledToggle(label: label, isOn: isOn) }
}

private struct StyledToggle: BuiltInView {
  static var pathStep: String { "Toggle" }

  let label: AnyView?
  let isOn: Binding<Bool>
  @Environment(\.toggleStyle) var style
  @Environment(\.controlPlace) var place

  var body: some View {
    if place == .menu {
      CheckedMenuItem(
        role: "menuitemcheckbox", isChecked: isOn.wrappedValue, content: label?.authored(as: .label)
      ) { isOn.wrappedValue.toggle() }
    } else if style == .button || style == .automatic && place == .toolbar {
      button(.type(.button), .aria("pressed", isOn.wrappedValue)) { label?.authored(as: .label) }
        .on(.click.ignoringFields()) { isOn.wrappedValue.toggle() }
        .themed("weft-flex weft-button weft-bordered", layer: .paint)
    } else {
      let isBox = style == .checkbox
      LabelledControl(
        kind: Toggle.self, label: label.map { AnyView($0.authored(as: .label)) },
        classes: label == nil ? "" : isBox ? "weft-toggle weft-boxed" : "weft-toggle weft-fill-x"
      ) {
        $0.control(
          input(.attribute("role", isBox ? nil : "switch")), isBox ? "weft-checkbox" : "weft-switch"
        ).bind(isOn)
      }
    }
  }
}

/// How a ``Toggle`` looks.
@nonexhaustive
public enum ToggleStyle: Sendable {
  /// A switch. In a toolbar it is a button, and in a menu an item with a tick.
  case automatic
  /// A switch after its label.
  case `switch`
  /// A box before its label.
  case checkbox
  /// A button that stays pressed.
  case button
}

extension View {
  /// Sets the style of the toggles in this view.
  public func toggleStyle(_ style: ToggleStyle) -> some View {
    environment(\.toggleStyle, style)
  }
}

extension EnvironmentValues {
  var toggleStyle: ToggleStyle {
    get { self[ofType: ToggleStyle.self] ?? .automatic }
    set { self[ofType: ToggleStyle.self] = newValue }
  }
}
