/// The address bar, the history and the cookie jar of a page under test.
final class TestNavigation: TestFeature {
  init(client: TestClient) {}

  /// What a browser does with a click on a link that no listener has cancelled.
  func follow(_ link: HTMLNode) throws {}

  /// What a browser does with a submission that no listener has cancelled.
  func submit(_ form: HTMLNode, values: [String], by button: HTMLNode?) throws {}
}
