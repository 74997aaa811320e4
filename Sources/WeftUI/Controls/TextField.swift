import WeftFoundation

/// A field for one line of text, or for a number.
///
/// ```swift
/// TextField("Name", text: $name.validated(.required))
/// TextField("Age", value: $age, in: 0...120)
/// ```
public struct TextField: StandardView {
  /// The field's label.
  public var title: String { titleKey.plain }
  private let titleKey: LocalizedStringKey
  /// The hint in the empty field.
  public let prompt: Text?
  /// The text that the field edits, or nil if it edits another kind of value.
  public private(set) var text: Binding<String>?
  private let bind: Binder<EmptyView>
  private var axis = Axis.horizontal

  /// Creates a field for a string.
  public init(_ titleKey: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil) {
    self.init(titleKey, value: text, prompt: prompt)
    self.text = text
  }

  /// Creates a field that with the axis `vertical` grows with its text, within any `lineLimit`.
  ///
  /// Enter starts a new line. With an `onSubmit` it runs that, and Shift and Enter start a new line.
  public init(
    _ titleKey: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil, axis: Axis
  ) {
    self.init(titleKey, text: text, prompt: prompt)
    self.axis = axis
  }

  /// Creates a field for a number in a format, such as `.currency(code: "EUR")` or `.percent`.
  public init<Style: FormatStyle>(
    _ titleKey: LocalizedStringKey, value: Binding<Style.FormatInput>, format: Style,
    prompt: Text? = nil
  )
  where Style.FormatInput: FieldValue & Numeric, Style.FormatOutput == String {
    self.init(titleKey, prompt: prompt) { AnyView($0.bind(value, format: format)) }
  }

  /// Creates a field for an optional number in a format. It is nil while the field is blank.
  public init<Style: FormatStyle>(
    _ titleKey: LocalizedStringKey, value: Binding<Style.FormatInput?>, format: Style,
    prompt: Text? = nil
  )
  where Style.FormatInput: FieldValue & Numeric, Style.FormatOutput == String {
    self.init(titleKey, prompt: prompt) { AnyView($0.bind(value, format: format)) }
  }

  /// Creates a field for a number or another ``FieldValue``. An optional is nil while it is blank.
  public init(_ titleKey: LocalizedStringKey, value: Binding<some FieldValue>, prompt: Text? = nil)
  {
    self.init(titleKey, prompt: prompt) { AnyView($0.bind(value)) }
  }

  /// Creates a field for a number, which gets only values in `range`.
  public init<Value: FieldValue>(
    _ titleKey: LocalizedStringKey, value: Binding<Value>, in range: some InclusiveRange<Value>,
    prompt: Text? = nil
  ) {
    self.init(titleKey, prompt: prompt) { AnyView($0.bind(value, in: range)) }
  }

  /// Creates a field for an optional number, which gets nil or a value in `range`.
  public init<Value: FieldValue>(
    _ titleKey: LocalizedStringKey, value: Binding<Value?>, in range: some InclusiveRange<Value>,
    prompt: Text? = nil
  ) {
    self.init(titleKey, prompt: prompt) { AnyView($0.bind(value, in: range)) }
  }

  private init(_ titleKey: LocalizedStringKey, prompt: Text?, bind: @escaping Binder<EmptyView>) {
    self.titleKey = titleKey
    self.prompt = prompt
    self.bind = bind
  }

  /// An `input` with its label.
  public var body: some View {
    LabelledControl(kind: Self.self, title: title, label: titleKey.asLabel) {
      LineInput(context: $0, prompt: prompt, grows: axis == .vertical, bind: bind)
    }
  }
}

/// The `input` of a ``TextField`` or a ``SecureField``.
struct LineInput: View {
  let context: ControlContext
  let prompt: Text?
  var grows = false
  let bind: Binder<EmptyView>
  @Environment(\.self) var environment

  var body: some View {
    WriterReader { writer in
      let suggestions = grows ? nil : environment.suggestions
      let listID = writer.uniqueID(if: suggestions != nil)
      return Group {
        bind(context.control(field(suggestingIn: listID), "weft-input"))
        if let suggestions, let listID { SuggestionList(id: listID, content: suggestions.content) }
      }
    }
  }

  private func field(suggestingIn listID: String?) -> HTMLElement<EmptyView> {
    var field = (grows ? growingField : input())
      .attributes(
        .attribute("placeholder", prompt?.string(in: environment)),
        .autofocus(environment.controlPlace == .alert)
      )
      .attributes(
        environment.textContentType?.attributes.prefix(grows ? 1 : .max).map(\.self) ?? [])
    if environment.submitClearsField { field = field.attributes(.behavior("clears")) }
    if let listID { field = field.asComboBox(listID) }
    return field.on(.keyDown(.enter).preventingDefault(), run: environment.submitAction)
  }

  private var growingField: HTMLElement<EmptyView> {
    let lines = environment.lineBounds
    return textarea(
      .class("weft-growing"), .attribute("rows", "1"), .behavior("grow"),
      .style("--weft-least", lines.least.map(String.init)),
      .style("--weft-most", lines.most.map(String.init)))
  }
}
