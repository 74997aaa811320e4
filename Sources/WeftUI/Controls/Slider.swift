/// A control for a number within a range.
///
/// ```swift
/// Slider("Volume", value: $volume, in: 0...100, step: 5)
/// ```
public struct Slider: StandardView {
  /// What the slider is for.
  public let label: AnyView?
  private let bind: Binder<EmptyView>

  /// Creates a slider. Without a title, give it an `accessibilityLabel`.
  public init<Value: FieldValue & Numeric & Comparable>(
    _ titleKey: LocalizedStringKey = "", value: Binding<Value>,
    in bounds: ClosedRange<Value> = 0...1,
    step: Value? = nil
  ) {
    label = titleKey.asLabel
    bind = Self.binder(for: value, in: bounds, step: step)
  }

  /// Creates a slider with any view as its label.
  public init<Value: FieldValue & Numeric & Comparable>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil,
    @ViewBuilder label: () -> some View
  ) {
    self.label = AnyView(label())
    bind = Self.binder(for: value, in: bounds, step: step)
  }

  /// A range `input` with its label.
  public var body: some View {
    LabelledControl(kind: Self.self, label: label) {
      bind($0.control(input(.type(.range)), "weft-slider"))
    }
  }

  private static func binder<Value: FieldValue & Comparable>(
    for value: Binding<Value>, in bounds: ClosedRange<Value>, step: Value?
  ) -> Binder<EmptyView> {
    let step = step.map { "\($0)" } ?? (Value.self is any BinaryInteger.Type ? "1" : "any")
    return { AnyView($0.attributes([.step(step)]).bind(value, in: bounds)) }
  }
}
