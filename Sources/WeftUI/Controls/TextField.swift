/// A field for one line of text, or for a number.
///
/// ```swift
/// TextField("Name", text: $name.validated(.required))
/// TextField("Age", value: $age, in: 0...120)
/// ```
public struct TextField: StandardView {
  /// The field's label.
  public let title: String
  /// The hint in the empty field.
  public let prompt: Text?
  /// The text that the field edits, or nil if it edits another kind of value.
  public private(set) var text: Binding<String>?
  private let bind: Binder<EmptyView>

  /// Creates a field for a string.
  public init(_ title: String, text: Binding<String>, prompt: Text? = nil) {
    self.init(title, value: text, prompt: prompt)
    self.text = text
  }

  /// Creates a field for a number or another ``FieldValue``. An optional is nil while it is blank.
  public init(_ title: String, value: Binding<some FieldValue>, prompt: Text? = nil) {
    self.init(title, prompt: prompt) { AnyView($0.bind(value)) }
  }

  /// Creates a field for a number, which gets only values in `range`.
  public init<Value: FieldValue>(
    _ title: String, value: Binding<Value>, in range: some InclusiveRange<Value>,
    prompt: Text? = nil
  ) {
    self.init(title, prompt: prompt) { AnyView($0.bind(value, in: range)) }
  }

  /// Creates a field for an optional number, which gets nil or a value in `range`.
  public init<Value: FieldValue>(
    _ title: String, value: Binding<Value?>, in range: some InclusiveRange<Value>,
    prompt: Text? = nil
  ) {
    self.init(title, prompt: prompt) { AnyView($0.bind(value, in: range)) }
  }

  private init(_ title: String, prompt: Text?, bind: @escaping Binder<EmptyView>) {
    self.title = title
    self.prompt = prompt
    self.bind = bind
  }

  /// An `input` with its label.
  public var body: some View {
    LabelledControl(kind: Self.self, title: title, label: title.asLabel) {
      LineInput(context: $0, prompt: prompt, bind: bind)
    }
  }
}

/// The `input` of a ``TextField`` or a ``SecureField``.
struct LineInput: View {
  let context: ControlContext
  let prompt: Text?
  let bind: Binder<EmptyView>
  @Environment(\.textContentType) var contentType
  @Environment(\.submitAction) var submitAction
  @Environment(\.submitClearsField) var clears
  @Environment(\.isInAlert) var isInAlert

  var body: some View {
    let field = input(.attribute("placeholder", prompt?.string), .autofocus(isInAlert))
      .attributes((contentType?.attributes ?? []) + (clears ? [.behavior("clears")] : []))
      .on(.keyDown(.enter).preventingDefault(), run: submitAction)
    bind(context.control(field, "weft-input"))
  }
}
