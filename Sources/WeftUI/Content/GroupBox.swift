/// Content on a card, under an optional label.
public struct GroupBox<Label: View, Content: View>: StandardView {
  private let label: Label
  private let content: Content

  /// Creates a box. The label can be left out.
  public init(
    @ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label = { EmptyView() }
  ) {
    self.label = label()
    self.content = content()
  }

  /// Creates a box with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(content: content) { Text(titleKey) }
  }

  /// An element with the role `group`.
  public var body: some View {
    WriterReader { writer in
      let id = writer.uniqueID(if: Label.self != EmptyView.self)
      return div(.role("group"), .aria("labelledby", id), .axis(.vertical)) {
        div(.attribute("id", id), .class("weft-group-label"), .hidden(id == nil)) { label }
        content
      }
      .themed("weft-group-box weft-flex weft-stack weft-fill-x", by: .content, layer: .paint)
    }
  }
}
