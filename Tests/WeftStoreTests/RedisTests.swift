import Testing
import Weft

@testable import WeftRedis

struct RedisTests {
  /// A link, and all that it has received.
  private final class Node: Sendable {
    let link: RedisLink
    private let received = Locked<[ClusterEvent]>([])

    init(_ address: RedisAddress, name: String = "shop", log: Log) {
      link = RedisLink(address: address, name: name, log: log)
      link.start { [received] event in received.withLock { $0.append(event) } }
    }

    var events: [ClusterEvent] { received.withLock { $0 } }

    func wait(for event: ClusterEvent) async throws {
      try await eventually { events.last == event }
    }
  }

  private let surroundings = Surroundings()

  @Test(arguments: [
    ("redis://cache", "cache:6379 0 - -"),
    (" REDIS://10.0.0.1:7000/3\n", "10.0.0.1:7000 3 - -"),
    ("valkey://[::1]:7000/", "[::1]:7000 0 - -"),
    ("redis://:p%40ss@cache", "cache:6379 0 - p@ss"),
    ("rediss://cache:6380?ca=/etc/ca.pem", "cache:6380 0 - -"),
    ("redis+sentinel://:pass@a, b:7000/main/2", "a:26379,b:7000 2 - pass"),
    ("rediss://:p@ss@cache?ca=/a@b/ca.pem", "cache:6379 0 - p@ss"),
    ("redis://pass@cache", "cache:6379 0 - pass"),
    ("redis://ann:a@b/c:#+%@my_cache.internal/1", "my_cache.internal:6379 1 ann a@b/c:#+%"),
  ])
  func urlsAreRead(url: String, parts: String) throws {
    let address = try RedisAddress(url: url)
    #expect(
      "\(address) \(address.database) \(address.user ?? "-") \(address.password ?? "-")" == parts)
  }

  @Test(arguments: [
    ("", "does not start"), ("ann:hunter2@cache:6379", "\"…@cache:6379\" is not"),
    ("redis+sentinel://:hunter2@a,b", "name the primary"),
    ("redis://:hunter2@cache?ca=ca.pem", "rediss"), ("redis://:hunter2@", "host"),
    ("redis://ann:hunter2", "port"), ("redis://cache:70000", "\"redis://cache:70000\" is not"),
    ("redis://cache/0?password=hunter2", "options"),
  ])
  func aBadURLIsNamedWithoutItsPassword(url: String, cause: String) throws {
    let error = try #require(#expect(throws: BackEndError.self) { try RedisAddress(url: url) })
    #expect(error.description.contains(cause))
    #expect(!error.description.contains("hunter2"))
  }

  @Test func aUserSignsInAndAWrongPasswordIsNamed() async throws {
    let server = try RedisServer(
      options: ["--requirepass", "main", "--user", "ann", "on", ">own", "~weft:*", "&*", "+@all"])
    defer { server.stop() }
    try await server.start()
    func store(_ credentials: String) throws -> RedisSessionStore {
      RedisSessionStore(address: try server.address(signingIn: credentials), name: "shop")
    }
    try await store(":main@").set(["a": [1]], as: nil)
    #expect(try await store("ann:own@").claim().values == ["a": [1]])
    let error = await #expect(throws: BackEndError.self) { try await store(":typo@").claim() }
    #expect(error?.description.contains("WRONGPASS") == true)
  }

  @Test func nodesHearEachOtherInOrderAndNoOtherApp() async throws {
    let (server, log) = (try RedisServer(), surroundings.makeLog())
    defer { server.stop() }
    try await server.start()
    let (here, elsewhere) = (try server.address(), try server.address(database: 1))
    let nodes = [Node(here, log: log), Node(here, log: log)]
    let strangers = [Node(here, name: "blog", log: log), Node(elsewhere, log: log)]
    for node in nodes + strangers { try await node.wait(for: .connected) }

    let messages = [[], Array(repeating: 0, count: 1 << 20)] + (0..<UInt8(200)).map { [$0] }
    for message in messages { nodes[0].link.send(message) }
    for node in nodes {
      try await node.wait(for: .message([199]))
      #expect(node.events == [.connected] + messages.map(ClusterEvent.message))
    }
    for stranger in strangers {
      stranger.link.send([255])
      try await stranger.wait(for: .message([255]))
      #expect(stranger.events == [.connected, .message([255])])
    }

    try await RedisSessionStore(address: here, name: "shop").set(["a": [1]], as: nil)
    #expect(try await RedisSessionStore(address: here, name: "blog").read("tab") == [:])
    #expect(try await RedisSessionStore(address: elsewhere, name: "shop").read("tab") == [:])
  }

  @Test func aChannelReachesOnlyItsSubscribers() async throws {
    let (server, log) = (try RedisServer(), surroundings.makeLog())
    defer { server.stop() }
    try await server.start()
    let nodes = try (0..<2).map { _ in Node(try server.address(), log: log) }
    nodes[0].link.subscribe(to: "room")
    for node in nodes { try await node.wait(for: .connected) }
    nodes[1].link.send([1], to: "room")
    nodes[1].link.send([2])
    for node in nodes { try await node.wait(for: .message([2])) }
    #expect(nodes.map(\.events.count) == [3, 2])
  }

  @Test func aServerThatLacksWritesHasThemMadeAgain() async throws {
    let server = try RedisServer()
    defer { server.stop() }
    try await server.start()
    let store = RedisSessionStore(address: try server.address(), name: "shop")
    let owner = try await store.claim().owner
    try await store.set(["a": [1]], as: owner)
    try server.run("CLIENT KILL TYPE normal")
    #expect(try await store.set(["b": [2]], as: owner) == WriteOutcome())

    try server.run("SAVE")
    try await store.set(["a": nil], as: owner)
    server.stop()
    try await server.start()
    #expect(try await store.set(["c": [3]], as: owner) == WriteOutcome(incomplete: ["tab"]))
    #expect(try await store.set(["b": [2]], as: owner) == WriteOutcome())
    #expect(try await store.read("tab") == ["b": [2], "c": [3]])
  }

  @Test func bothRecoverFromAServerThatIsDownAtFirstAndLaterComesBackEmpty() async throws {
    let server = try RedisServer()
    defer { server.stop() }
    let store = RedisSessionStore(address: try server.address(), name: "shop")
    let node = Node(try server.address(), log: surroundings.makeLog())
    await #expect(throws: BackEndError.self) { try await store.claim() }
    try await eventually { !surroundings.lines.isEmpty }
    node.link.send([1])

    try await server.start()
    try await node.wait(for: .connected)
    try await eventually { (try? await store.read("tab")) != nil }
    let (owner, overtaken) = (try await store.claim().owner, try await store.claim("two").owner)

    server.stop()
    try await node.wait(for: .disconnected)
    try await server.start()
    try await node.wait(for: .connected)
    node.link.send([2])
    try await node.wait(for: .message([2]))
    #expect(node.events == [.connected, .disconnected, .connected, .message([2])])
    #expect(try await store.set(["a": [1]], as: owner) == WriteOutcome(incomplete: ["tab"]))
    _ = try await store.claim("two")
    #expect(try await store.set([:], in: "two", as: overtaken) == WriteOutcome(refused: ["two"]))
    #expect(surroundings.lines.count { $0.contains("refused") } == 1)
  }

  @Test func bothGiveUpOnAServerThatDoesNotAnswerAndRecover() async throws {
    let server = try RedisServer()
    defer { server.stop() }
    try await server.start()
    let store = RedisSessionStore(address: try server.address(), name: "shop")
    let node = Node(try server.address(), log: surroundings.makeLog())
    try await store.set(["a": [1]], as: nil)
    try await node.wait(for: .connected)

    server.setFrozen(true)
    for _ in 0..<100 {
      let error = await #expect(throws: BackEndError.self) { try await store.read("tab") }
      #expect(error?.description.hasPrefix("Cannot use Redis at 127.0.0.1") == true)
    }
    try await node.wait(for: .disconnected)
    server.setFrozen(false)
    try await node.wait(for: .connected)
    try await eventually { (try? await store.read("tab")) == ["a": [1]] }
  }
}
