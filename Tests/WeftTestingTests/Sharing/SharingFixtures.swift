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

/// Joins apps in one process, and delivers at once.
final class MemoryCluster: Sendable {
  struct Link: ClusterLink {
    let cluster: MemoryCluster
    let name: String

    func send(_ message: [UInt8]) {
      guard cluster.nodes.withLock({ $0[name]?.isUp == true }) else { return }
      cluster.sent.withLock { $0.append(message) }
      cluster.deliver(message)
    }

    func start(_ receive: @escaping @Sendable (ClusterEvent) -> Void) {
      cluster.nodes.withLock { $0[name] = (receive, false) }
      cluster.set(name, isUp: true)
    }
  }

  let sent = Locked<[[UInt8]]>([])
  private let nodes = Locked<[String: (receive: @Sendable (ClusterEvent) -> Void, isUp: Bool)]>([:])

  func link(_ name: String) -> Link { Link(cluster: self, name: name) }

  func set(_ name: String, isUp: Bool) {
    nodes.withLock { $0[name]?.isUp = isUp }
    nodes.withLock { $0[name] }?.receive(isUp ? .connected : .disconnected)
  }

  func deliver(_ message: [UInt8]) {
    for node in nodes.withLock({ $0 }).values where node.isUp { node.receive(.message(message)) }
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
