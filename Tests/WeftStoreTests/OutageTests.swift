import Foundation
import Testing

@testable import TestSupport
@testable import Weft
@testable import WeftRedis
@testable import WeftSQLite
@testable import WeftTesting

private struct Shop: App {
  struct Basket: View {
    @State var count = 0
    @AppStorage("total") var total = 0
    @Environment(\.session) var session

    var body: some View {
      button { "Add" }.on(.click) {
        count += 1
        total += 1
      }
      p { "\(session.user ?? "nobody") \(count) \(total)" }
    }
  }

  var routes: some Routes {
    Page("/") { Basket() }
    Route(.get, "/sign-out") { request in
      try await request.session.signOut()
      return .text("bye")
    }
  }
}

/// Pages on real stores that fail, lose data or are damaged.
struct OutageTests {
  private let surroundings = Surroundings()
  private let folder: TemporaryFolder
  private var path: String { folder.path + "/db" }

  init() throws { folder = try TemporaryFolder() }

  private func makeFile() -> SQLiteSessionStore {
    SQLiteSessionStore(path: path, clock: .system, log: surroundings.makeLog())
  }

  /// Opens a page whose count and total are 1, and waits until the store has that.
  private func open(on store: any SessionStore, user: String? = nil) async throws -> TestPage {
    let page = try await TestPage(Shop(), at: "/", user: user) { $0.sessionStore = store }
    try await page.click(button: "Add")
    try await page.restart()
    return page
  }

  /// Connects again and again, as a browser does, until the server lets the page in.
  private func text(onceBack page: TestPage) async throws -> String {
    try await eventually {
      if page.socket == nil { try await page.reconnect() }
      return page.socket != nil
    }
    return try page.find("p").text
  }

  private func signOut(_ page: TestPage) async throws {
    let request = try Request(target: "/sign-out", headers: page.tab.headers)
    #expect(try await page.server.respond(to: request).status == .ok)
  }

  private func user(withCookiesOf page: TestPage, on store: any SessionStore) async throws -> String
  {
    let other = try await TestPage(Shop(), at: "/", headers: page.tab.headers) {
      $0.sessionStore = store
      $0.clock = .system
    }
    return String(try other.find("p").text.prefix { $0 != " " })
  }

  @Test(arguments: ["emptied", "truncated", "deleted"])
  func idleTabsAreSavedAgainIfTheFileIs(_ fate: String) async throws {
    let store = makeFile()
    let page = try await open(on: store, user: "ada")
    if fate == "emptied" {
      try Database(path: path).execute("DELETE FROM cells; DELETE FROM records")
    }
    for file in [path, path + "-wal"] where fate == "truncated" { #expect(truncate(file, 0) == 0) }
    for file in [path, path + "-wal", path + "-shm"] where fate == "deleted" { unlink(file) }
    try await page.restart { app in
      await store.close()
      try await page.server.start(app, startsUp: false) { $0.sessionStore = makeFile() }
    }
    #expect(try page.find("p").text == "ada 1 1")
  }

  @Test func aSignOutHoldsThoughTheFileIsDamaged() async throws {
    let store = makeFile()
    let page = try await open(on: store, user: "ada")
    #expect(try await user(withCookiesOf: page, on: store) == "ada")
    try await signOut(page)
    await store.close()
    let file = try #require(FileHandle(forWritingAtPath: path))
    try file.write(contentsOf: [0])
    try file.close()
    #expect(try await user(withCookiesOf: page, on: makeFile()) == "nobody")
    #expect(surroundings.lines.map { $0.contains("db.damaged-") } == [true])
  }

  @Test func aTabWaitsWhileTheFileIsLocked() async throws {
    let page = try await open(on: makeFile())
    let other = try Database(path: path)
    try await page.restart(meanwhile: { try other.execute("BEGIN EXCLUSIVE") })
    #expect(page.socket == nil)
    try other.execute("COMMIT")
    #expect(try await text(onceBack: page) == "nobody 1 1")
  }

  @Test(arguments: [
    ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
    ("ACL SETUSER default -hget -hgetall", "ACL SETUSER default +@all"), ("freeze", "thaw"),
  ])
  func aTabOutlastsARedisThatFails(fault: String, cure: String) async throws {
    let redis = try RedisServer()
    try await redis.start()
    let page = try await open(on: RedisSessionStore(address: redis.address(), name: "shop"))
    try await page.restart(meanwhile: {
      if fault == "freeze" { redis.setFrozen(true) } else { try redis.run(fault) }
    })
    if cure == "thaw" { redis.setFrozen(false) } else { try redis.run(cure) }
    #expect(try await text(onceBack: page) == "nobody 1 1")
    try await page.restart()
    #expect(try page.find("p").text == "nobody 1 1")
  }

  @Test func aSignOutHoldsThoughRedisForgetsItOrWillNotTell() async throws {
    let redis = try RedisServer()
    try await redis.start()
    let store = RedisSessionStore(address: try redis.address(), name: "shop")
    let page = try await open(on: store, user: "ada")
    try await signOut(page)
    try redis.run("ACL SETUSER default -hget -hgetall")
    let request = try Request(target: "/", headers: page.tab.headers)
    let stranger = try await TestPage(Shop(), at: "/") { $0.sessionStore = store }
    #expect(try await stranger.server.respond(to: request).status == .serviceUnavailable)
    try redis.run("ACL SETUSER default +@all")
    try redis.run("FLUSHALL")
    #expect(try await user(withCookiesOf: page, on: store) == "nobody")
  }
}
