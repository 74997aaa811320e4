/// A switch for a Boolean.
public struct Toggle: StandardView {
  /// What the switch is for.
  public let label: AnyView?
  /// Whether it is on.
  public let isOn: Binding<Bool>

  /// Creates a switch with a title.
  public init(_ title: String, isOn: Binding<Bool>) {
    label = title.asLabel
    self.isOn = isOn
  }

  /// Creates a switch with any view as its label.
  public init(isOn: Binding<Bool>, @ViewBuilder label: () -> some View) {
    self.label = AnyView(label())
    self.isOn = isOn
  }

  /// A checkbox with the role `switch`, and its label.
  public var body: some View {
    LabelledControl(
      kind: Self.self, label: label, classes: label == nil ? "" : "weft-toggle weft-fill-x"
    ) {
      $0.control(input(.role("switch")), "weft-switch").bind(isOn)
    }
  }
}
