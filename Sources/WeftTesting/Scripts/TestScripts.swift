/// The hooks of a page under test, and what its browser reports about itself.
///
/// This browser knows only what a test has told it. So in a replay it says nothing, and the log's
/// reports are the only ones.
final class TestScripts: TestFeature {
  private unowned let client: TestClient
  var facts: [String: String] = [:]
  /// What the server knows of each fact that it has asked about.
  private var questions: [String: String] = [:]
  private var messages: [(hook: HTMLNode, json: String)] = []

  init(client: TestClient) {
    self.client = client
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) {
    if command == "watch", arguments.count == 2 {
      questions[arguments[0]] = arguments[1]
      answer(arguments[0])
    } else if command == "message", let json = arguments.first {
      messages.append((node, json))
    }
  }

  func set(_ fact: (some BrowserFact).Type, to report: String) {
    facts[fact.factName] = report
    answer(fact.factName)
  }

  func messages(to hook: HTMLNode) -> [String] {
    messages.filter { $0.hook === hook }.map(\.json)
  }

  private func answer(_ name: String) {
    guard let known = questions[name], let report = facts[name], report != known else { return }
    questions[name] = nil
    client.post("facts", values: [name, report], to: 0)
  }
}
