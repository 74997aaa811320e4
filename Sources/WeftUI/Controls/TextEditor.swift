/// A field for several lines of text.
public struct TextEditor: StandardView {
  /// The editor's label.
  public var title: String { titleKey.plain }
  private let titleKey: LocalizedStringKey
  /// The text that it edits.
  public let text: Binding<String>
  /// The hint in the empty editor.
  public let prompt: Text?

  /// Creates an editor. Without a title, give it an `accessibilityLabel`.
  public init(_ titleKey: LocalizedStringKey = "", text: Binding<String>, prompt: Text? = nil) {
    self.titleKey = titleKey
    self.text = text
    self.prompt = prompt
  }

  /// A `textarea` with its label.
  public var body: some View {
    LabelledControl(kind: Self.self, title: title, label: titleKey.asLabel) { context in
      EnvironmentReader { environment in
        let editor = textarea(.attribute("placeholder", prompt?.string(in: environment)))
          .attributes(Array(environment.textContentType?.attributes.prefix(1) ?? []))
        return context.control(editor, "weft-input").bind(text)
      }
    }
  }
}
