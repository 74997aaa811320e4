/// A field for a password. What is typed is masked, and is never sent back to the browser.
public struct SecureField: StandardView {
  /// The field's label.
  public var title: String { titleKey.plain }
  private let titleKey: LocalizedStringKey
  /// The text that the field edits.
  public let text: Binding<String>
  /// The hint in the empty field.
  public let prompt: Text?

  /// Creates a field.
  public init(_ titleKey: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil) {
    self.titleKey = titleKey
    self.text = text
    self.prompt = prompt
  }

  /// A password `input` with its label.
  public var body: some View {
    LabelledControl(kind: Self.self, title: title, label: titleKey.asLabel) { context in
      LineInput(context: context, prompt: prompt) {
        AnyView($0.attributes([.type(.password)]).bind(text))
      }
    }
  }
}
