/// The commands of the client's `form` module.
final class TestForms: TestFeature {
  private unowned let client: TestClient

  init(client: TestClient) {
    self.client = client
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) {
    guard command == "focusInvalid",
      let field = node.descendants.first(where: { $0.attribute("aria-invalid") == "true" })
    else { return }
    client.focus(field)
  }
}
