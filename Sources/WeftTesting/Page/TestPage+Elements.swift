extension TestPage {
  /// The element that has the focus.
  public var focused: TestElement? {
    client.elements.focused.map { TestElement(node: $0, fields: client.fields) }
  }

  /// The text that the page last copied.
  public var clipboard: String? { client.elements.clipboard }

  /// Presses Escape wherever the focus is, which closes the topmost modal dialog.
  public func pressEscape(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) {
      let target = client.elements.focused ?? client.dom.body
      try client.elements.pressing("Escape", in: target, reachesWindow: true) {
        try client.press(.escape, modifiers: [], in: nil)
      }
    }
  }
}
