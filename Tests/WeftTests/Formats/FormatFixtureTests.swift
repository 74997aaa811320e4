import Foundation
import Testing
import Weft

@testable import WeftTesting

/// What users have stored has to open in every later release. So a fixture is never written again:
/// a new format gets a new folder, and `Ledger` may gain properties but must keep its names.
@Suite(.timeLimit(.minutes(1))) struct FormatFixtureTests {
  private let fixtures = URL(filePath: #filePath).deletingLastPathComponent()
    .appending(path: "Fixtures")

  @Test(arguments: 1...PatchLog.formatVersion) func aPatchLogOpens(version: Int) throws {
    let file = fixtures.appending(path: "patch-log-\(version)/todos.jsonl")
    let log = try PatchLog(contentsOfFile: file.path)
    #expect(log.url.hasPrefix("/todos") && !log.isTruncated)
    #expect(log.startDate.timeIntervalSince1970 == 1798215025.55)
    #expect(log.entries.last?.elapsed == .milliseconds(2965))
    #expect(try log.page(atStep: 0).findAll(".todo-list li").isEmpty)
    #expect(
      try log.page().findAll(".todo-list label").map(\.text) == ["dye <red> & “blue”", "knit"])
  }

  @Test(arguments: 1...PatchLog.formatVersion)
  func aPatchLogReplaysAndIsStillASnapshot(version: Int) async throws {
    let file = fixtures.appending(path: "patch-log-\(version)/order.jsonl")
    let recorded = try Data(contentsOf: file)
    #expect(try PatchLog(contentsOfFile: file.path).bytes == Array(recorded))
    let replayed = try await TestPage.replay(file.path) { OrderForm() }
    #expect(replayed.body.text.contains("Ada 2"))

    let snapshot = Snapshot(file: file, variables: ["CI": "1"])
    try snapshot.check(await OrderForm.visit().log)
    let other = try await OrderForm.visit()
    try await other.check(.label("Size 1"))
    #expect(throws: Problem.self) { try snapshot.check(other.log) }
  }

  @Test(arguments: [1, 2]) func aSavedSessionOpens(version: Int) async throws {
    let fixture = fixtures.appending(path: "saved-session-\(version)")
    if !FileManager.default.fileExists(atPath: fixture.path) { try await record(into: fixture) }
    let copy = URL.temporaryDirectory.appending(path: UUID().uuidString)
    try FileManager.default.copyItem(at: fixture, to: copy)
    defer { try? FileManager.default.removeItem(at: copy) }

    let tab = try MemoryTab(from: Data(contentsOf: copy.appending(path: "tab.json")))
    try await MemoryHost.run(Archive(), in: copy) { host in
      let frame = try #require(await tab.connect(to: host, from: [1, 3, 2]))
      let texts = [
        "user: Zoë", "lines: [\\\"a\\\", \\\"\\\\0é\\\"]", "sum: 0.1 1.5", "due: 86400.0 paid(7)",
        "scene: 3", "browser: 4", "row 8: true", "nested: typed",
      ]
      for text in texts { #expect(frame.contains(text)) }
    }
  }

  private func record(into folder: URL) async throws {
    var stored = Data()
    try await MemoryHost.run(Archive(), in: folder) { host in
      let tab = try await MemoryTab("/", on: host)
      try await tab.connect(to: host)
      for message in ["[1,1,1]", #"[2,2,3,"input","typed"]"#] {
        tab.send(message)
        _ = await tab.next()
      }
      stored = try tab.stored
    }
    try stored.write(to: folder.appending(path: "tab.json"))
    Issue.record("Recorded \(folder.lastPathComponent). Remove its .gitignore, and commit it.")
  }
}

private struct Archive: App {
  let security = SecuritySettings(secret: "the secret of the saved-session fixtures")

  /// The clock stands still, so that nothing expires.
  func startUp(_ environment: inout AppEnvironment) {
    environment.clock = EnvironmentClock(
      now: { .init(sinceOrigin: .seconds(1_800_000_000)) }, sleep: { try await Task.sleep(for: $0) }
    )
  }

  var routes: some Routes {
    Page("/") { request in
      if request.cookie("weft-browser") == nil { try request.session.signIn("Zoë") }
      return Ledger()
    }
  }
}

private struct Ledger: View {
  struct Model: Codable {
    enum Status: Codable {
      case open
      case paid(Int)
    }

    var lines: [String] = []
    var exact = Decimal.zero
    var rough = 0.0
    var due: Date?
    var status = Status.open
  }

  @State var model = Model()
  @SceneStorage("scene") var scene = 0
  @AppStorage("browser") var browser = 0
  @Environment(\.session) var session

  var body: some View {
    button().on(.click) {
      let due = Date(timeIntervalSince1970: 86_400)
      model = Model(lines: ["a", "\0é"], exact: 0.1, rough: 1.5, due: due, status: .paid(7))
      (scene, browser) = (3, 4)
    }
    // The step of a built-in view in between is part of the format too.
    form { AnyView(Nested()) }.bind($scene) { _ in }
    ForEach([8], id: \.self) { Row(id: $0, isFilled: scene > 0) }
    p { "user: \(session.user ?? "")" }
    p { "lines: \(model.lines)" }
    p { "sum: \(model.exact) \(model.rough)" }
    p { "due: \(model.due?.timeIntervalSince1970 ?? 0) \(model.status)" }
    p { "scene: \(scene) browser: \(browser)" }
  }
}

private struct Nested: View {
  @State var text = ""

  var body: some View {
    input().on(.input) { text = $0.value }
    "nested: \(text)"
  }
}

private struct Row: View {
  let id: Int
  let isFilled: Bool
  @State var hasChanged = false

  var body: some View {
    p { "row \(id): \(hasChanged)" }.onChange(of: isFilled) { hasChanged = true }
  }
}
