/// Makes the rules of a binding hold in its form, and shows their message here.
///
/// ```swift
/// struct CustomerPicker: View {
///   @Binding var selection: Customer?
///
///   var body: some View {
///     FieldMessage(for: $selection)
///     …
///   }
/// }
/// ```
///
/// A control of your own needs none for its rules to hold. Their message then follows its body.
public struct FieldMessage: BuiltInView {
  package static var pathStep: String { "FieldMessage" }

  private let check: AnyView

  /// Shows the message as Weft's own fields do.
  public init(for value: Binding<some Any>) {
    check = ruleCheck(of: value, isImplied: false)
  }

  /// Shows `content`, which gets the message, or nil while there is none to show.
  public init(for value: Binding<some Any>, @ViewBuilder content: @escaping (String?) -> some View)
  {
    check = ruleCheck(of: value, isImplied: false) { AnyView(content($0).authored()) }
  }

  /// The message, if there is one.
  public var body: some View { check }
}

/// Returns a field that has no element, and only checks the rules of its binding.
func ruleCheck<Value>(
  of binding: Binding<Value>, isImplied: Bool, content: ((String?) -> AnyView)? = nil
) -> AnyView {
  AnyView(RuleCheck(props: FieldProps(binding), isImplied: isImplied, content: content))
}

private struct RuleCheck<Value>: FieldView {
  let props: FieldProps<Value>
  let isImplied: Bool
  let content: ((String?) -> AnyView)?

  func write(to writer: inout TreeWriter) {
    let field = props.fieldOfAnyValue(in: &writer)
    field.link.place = .message(writer.site, isImplied: isImplied)
    field.join(in: &writer)
    let message = field.message
    AnyView?.write(content?(message) ?? message.map { AnyView(MessageText(text: $0)) }, to: &writer)
  }
}

/// What is wrong with a field or a form.
struct MessageText: View {
  var id: String?
  let text: String

  var body: some View {
    span(HTMLAttribute("id", id), .class("weft-message"), .role("alert")) { text }.undecorated()
  }
}

extension View {
  /// Shows the message of the field in this view after the view, instead of right after the field.
  ///
  /// ```swift
  /// label { input().bind($agrees.validated(.required)); "I agree" }.followedByFieldMessage()
  /// ```
  public func followedByFieldMessage() -> some View {
    MessageHost(content: self)
  }
}

/// A place for a field's message that is outside the field's own view.
struct MessageSlot: Equatable {
  let id: String
  let text: Binding<String?>

  func showing(_ message: String) -> some View {
    EmptyView()
      .onChange(of: message, initial: true) { text.wrappedValue = message }
      .onDisappear { if text.wrappedValue == message { text.wrappedValue = nil } }
  }
}

private struct MessageHost<Content: View>: BuiltInView {
  static var pathStep: String { "MessageHost" }

  let content: Content
  @State(saved: false) var text: String?
  @UniqueID var id

  var body: some View {
    content.authored().environment(\.messageSlot, MessageSlot(id: id, text: $text))
    if let text { MessageText(id: id, text: text) }
  }
}

extension EnvironmentValues {
  var messageSlot: MessageSlot? {
    get { self[ofType: MessageSlot.self] }
    set { self[ofType: MessageSlot.self] = newValue }
  }
}
