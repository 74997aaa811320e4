import Foundation
import Testing

@testable import WeftTesting

/// Plays the files in `Tests/Scenarios` with the test kit's client. Their README gives the format.
@Suite struct ScenarioTests {
  enum JSON: Codable, Equatable, Sendable {
    case null
    case flag(Bool)
    case number(Int)
    case text(String)
    case list([JSON])
    case object([String: JSON])

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      let scalar =
        (try? Self.flag(value.decode(Bool.self))) ?? (try? .number(value.decode(Int.self)))
        ?? (try? .text(value.decode(String.self)))
      self =
        try value.decodeNil()
        ? .null
        : scalar ?? (try? .list(value.decode([JSON].self)))
          ?? .object(value.decode([String: JSON].self))
    }

    func encode(to encoder: any Encoder) throws {
      switch self {
      case .null: try Int?.none.encode(to: encoder)
      case .flag(let value): try value.encode(to: encoder)
      case .number(let value): try value.encode(to: encoder)
      case .text(let value): try value.encode(to: encoder)
      case .list(let value): try value.encode(to: encoder)
      case .object(let value): try value.encode(to: encoder)
      }
    }
  }

  struct Step: Decodable {
    let socket, click, type, into, submit: String?
    let server: JSON?
    let wait: Int?
    let sent: [[JSON]]?
    let notices, values: [String]?
    let text: String?
    let focus: Int?
  }

  struct Scenario: Decodable, CustomTestStringConvertible {
    let name: String
    let limit: Int?
    let steps: [Step]

    var testDescription: String { name }
  }

  static func scenarios() throws -> [Scenario] {
    let folder = URL(filePath: #filePath).appending(path: "../../../Scenarios").standardized
    let files = try FileManager.default.contentsOfDirectory(
      at: folder, includingPropertiesForKeys: nil)
    return try files.filter { $0.pathExtension == "json" }.flatMap {
      try JSONDecoder().decode([Scenario].self, from: Data(contentsOf: $0))
    }
  }

  private let link = TestLink()

  @Test(arguments: try scenarios()) func theClientFollows(_ scenario: Scenario) throws {
    let client = TestClient(link: link)
    client.isOffline = true
    client.messageLimit = scenario.limit ?? 10_000
    for (number, step) in zip(1..., scenario.steps) {
      client.patches = []
      try perform(step, with: client)
      check(step, of: client, "step \(number)", sent: try takeMessages())
    }
  }

  private func perform(_ step: Step, with client: TestClient) throws {
    func find(_ selector: String) throws -> HTMLNode {
      let parsed = try Selector(parsing: selector)
      return try #require(client.dom.body.descendants.first { parsed.matches($0, client.fields) })
    }
    if let selector = step.click { try client.click(find(selector)) }
    if let text = step.type { client.type(text, into: try find(step.into ?? "")) }
    if let selector = step.submit { try client.press(.enter, modifiers: [], in: find(selector)) }
    if step.socket == "open" {
      link.put(
        client.hello(token: "", target: "/", digest: "first", script: "", tab: "").bytes, .events)
    }
    if step.socket == "cut" { client.isOffline = true }
    if let message = step.server { try client.receive(Array(JSONEncoder().encode(message))) }
    client.advance(by: .milliseconds(step.wait ?? 0))
  }

  /// A scenario leaves out the parts of a hello that name the document.
  private func takeMessages() throws -> [[JSON]] {
    try link.take(.events).map { bytes in
      let parts = try JSONDecoder().decode([JSON].self, from: Data(bytes))
      guard parts.first == .text("hello") else { return parts }
      return [parts[..<1], parts[4..<6], parts[9...]].flatMap(\.self)
    }
  }

  private func check(_ step: Step, of client: TestClient, _ place: Comment, sent: [[JSON]]) {
    let notices = client.patches.compactMap { if case .notice(let text) = $0 { text } else { nil } }
    let fields = client.dom.body.descendants.filter(\.isField)
    let values = fields.map {
      $0.isTickable ? "\(client.fields.isOn($0))" : client.fields.value(of: $0)
    }
    let focus = fields.firstIndex { $0 === client.focused } ?? -1
    #expect(sent == step.sent ?? [], place)
    #expect(notices == step.notices ?? [], place)
    if let expected = step.text { #expect(client.dom.body.textContent == expected, place) }
    if let expected = step.values { #expect(values == expected, place) }
    if let expected = step.focus { #expect(focus == expected, place) }
  }
}
