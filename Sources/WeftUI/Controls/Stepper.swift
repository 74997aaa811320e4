/// A control that raises and lowers a value by steps. Show the value in its label.
///
/// ```swift
/// Stepper("\(guests) guests", value: $guests, in: 1...8)
/// ```
public struct Stepper: StandardView {
  fileprivate struct Steps {
    var lower: (() throws -> Void)?
    var raise: (() throws -> Void)?
    var toLeast: (() -> Void)?
    var toMost: (() -> Void)?
    var numbers: [HTMLAttribute] = []
    var message: FieldMessage?
  }

  /// What the stepper is for.
  public let label: AnyView?
  private let steps: () -> Steps

  /// Creates a stepper with a title. Without `bounds`, the value has none.
  public init<Value: Strideable>(
    _ titleKey: LocalizedStringKey, value: Binding<Value>, in bounds: ClosedRange<Value>? = nil,
    step: Value.Stride = 1
  ) {
    label = titleKey.asLabel
    steps = { Self.steps(of: value, in: bounds, by: step) }
  }

  /// Creates a stepper with any view as its label.
  public init<Value: Strideable>(
    value: Binding<Value>, in bounds: ClosedRange<Value>? = nil, step: Value.Stride = 1,
    @ViewBuilder label: () -> some View
  ) {
    self.label = AnyView(label())
    steps = { Self.steps(of: value, in: bounds, by: step) }
  }

  /// Creates a stepper that runs actions. The button of one that is nil is disabled.
  public init(
    _ titleKey: LocalizedStringKey, onIncrement: (() throws -> Void)?,
    onDecrement: (() throws -> Void)?
  ) {
    label = titleKey.asLabel
    steps = { Steps(lower: onDecrement, raise: onIncrement) }
  }

  /// Two buttons in an element with the role `spinbutton`, and its label.
  public var body: some View {
    LabelledControl(
      kind: Self.self, label: label, classes: label == nil ? "" : "weft-toggle weft-fill-x",
      isLabelable: false
    ) {
      StepButtons(context: $0, steps: steps())
    }
  }

  private static func steps<Value: Strideable>(
    of value: Binding<Value>, in bounds: ClosedRange<Value>?, by step: Value.Stride
  ) -> Steps {
    let current = value.wrappedValue
    func move(by distance: Value.Stride, towards end: Value?) {
      if let end, abs(current.distance(to: end)) <= abs(distance) {
        value.wrappedValue = end
        return
      }
      var next = current.advanced(by: distance)
      // Three steps of 0.1 have to give 0.3.
      if let number = next as? Double, abs(number) < 1e6 {
        next = (number * 1e9).rounded() / 1e9 as? Value ?? next
      }
      value.wrappedValue = bounds.map { min(max(next, $0.lowerBound), $0.upperBound) } ?? next
    }
    func text(_ value: Value?) -> String? { value.flatMap { $0 is any Numeric ? "\($0)" : nil } }
    return Steps(
      lower: bounds.map { current <= $0.lowerBound } == true
        ? nil : { move(by: -step, towards: bounds?.lowerBound) },
      raise: bounds.map { current >= $0.upperBound } == true
        ? nil : { move(by: step, towards: bounds?.upperBound) },
      toLeast: bounds.map { bounds in { value.wrappedValue = bounds.lowerBound } },
      toMost: bounds.map { bounds in { value.wrappedValue = bounds.upperBound } },
      numbers: [
        .aria("valuenow", text(current)), .aria("valuemin", text(bounds?.lowerBound)),
        .aria("valuemax", text(bounds?.upperBound)),
      ],
      message: FieldMessage(for: value))
  }
}

private struct StepButtons: View {
  let context: ControlContext
  let steps: Stepper.Steps
  @Environment(\.self) var environment

  var body: some View {
    span(
      .role("spinbutton"), context.naming, .tabindex(context.isEnabled ? 0 : -1),
      .aria("disabled", context.isEnabled ? nil : "true")
    ) {
      button("minus", environment.own("Decrease"), steps.lower)
      button("plus", environment.own("Increase"), steps.raise)
    }
    .attributes(steps.numbers)
    .on(key(.downArrow)) { try steps.lower?() }
    .on(key(.upArrow)) { try steps.raise?() }
    .on(key(.home)) { steps.toLeast?() }
    .on(key(.end)) { steps.toMost?() }
    .themed("weft-stepper", by: .content, layer: .paint)
    steps.message
  }

  private func key(_ key: KeyboardKey) -> HTMLEvent<KeyEvent> {
    .keyDown(key).preventingDefault().ignoringFields()
  }

  /// A button that has reached its bound keeps the focus, so it is not disabled in earnest.
  private func button(_ icon: String, _ name: String, _ action: (() throws -> Void)?) -> some View {
    HTML.button(
      .type(.button), .tabindex(-1), .aria("label", name),
      .aria("disabled", action == nil ? "true" : nil)
    ) {
      Image(systemName: icon)
    }
    .on(.click.ignoringFields()) { try action?() }
  }
}
