import Foundation
import WeftTesting

/// Shows what it receives on a topic, with `!` for a loss, and can publish to it.
struct TopicListener: View {
  var topic = Topic<Int>("numbers")
  @Environment(\.publish) private var publish
  @State private var heard: [String] = []

  var body: some View {
    output { heard.joined(separator: " ") }
      .onReceive(topic) {
        heard.append("\($0)")
      } onLoss: {
        heard.append("!")
      }
    button { "Publish" }.on(.click) { for number in 1...3 { publish(number, to: topic) } }
  }
}

/// `/KEY/METADATA` is present, and shows the members and their comings and goings.
struct LobbyApp: App {
  static let lobby = Presence<String>("lobby")

  private struct Visitor: View {
    let key: String
    let metadata: String
    @State private var changes: [String] = []

    var body: some View {
      p(.id("changes")) { changes.joined(separator: " ") }
        .onReceive(LobbyApp.lobby.changes) { change in
          switch change {
          case .joined(let member): changes.append("+\(member.id)")
          case .left(let member): changes.append("-\(member.id)")
          }
        }
      PresenceReader(LobbyApp.lobby) { members in
        p(.id("members")) { members.map { "\($0.id):\($0.metadata)" }.joined(separator: " ") }
      }
      .present(in: LobbyApp.lobby, key: key, metadata: metadata)
      TopicListener()
    }
  }

  var routes: some Routes {
    Page("/:key/:metadata") { request in
      Visitor(key: request.pathSegments[0], metadata: request.pathSegments[1])
    }
    Page("/post") { request in
      request.environment.publish(7, to: Topic<Int>("numbers"))
      return "Posted"
    }
  }
}

extension TestPage {
  /// The text of an element, once the page has caught up with other nodes.
  func settledText(of query: TestQuery) async throws -> String {
    try await settle()
    return try find(query).text
  }

  /// Runs `work` with the path of a file that holds the log so far.
  func withLogFile(_ work: (String) async throws -> Void) async throws {
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(log.bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    try await work(file.path)
  }
}
