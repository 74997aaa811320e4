extension TestPage {
  /// The element that has the focus.
  public var focused: TestElement? {
    client.elements.focused.map { TestElement(node: $0, fields: client.fields) }
  }

  /// The text that the page last copied.
  public var clipboard: String? { client.elements.clipboard }
}
