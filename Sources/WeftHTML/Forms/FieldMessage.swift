/// What is wrong with a field or a form.
struct FieldMessage: View {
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
    if let text { FieldMessage(id: id, text: text) }
  }
}

extension EnvironmentValues {
  var messageSlot: MessageSlot? {
    get { self[ofType: MessageSlot.self] }
    set { self[ofType: MessageSlot.self] = newValue }
  }
}
