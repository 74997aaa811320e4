import RandomTrees
import Testing

@testable import WeftTesting

/// A list that every event changes, beside a clock. `handled` hears of each event that runs.
private struct Ledger: App {
  /// Whether the page only ever changes a text, as a counter does.
  var isSteady = false
  var handled = Locked<[Int]>([])

  var routes: some Routes {
    Page("/") { Entries(isSteady: isSteady, handled: handled) }
  }

  struct Entries: View {
    let isSteady: Bool
    let handled: Locked<[Int]>
    @Environment(\.clock) var clock
    @State var entries: [Int] = []
    @State var kept: [Int] = []
    @State var ticks = 0

    var body: some View {
      p { "\(ticks)" }
        .on(.custom("add", detail: Int.self)) { add($0) }
        .on(.custom("slow", detail: Int.self)) { entry in
          add(entry)
          try await clock.sleep(for: .seconds(1))
          entries.reverse()
        }
        .task {
          while !isSteady {
            try await clock.sleep(for: .seconds(1))
            ticks += 1
          }
        }
      output { kept.map { "\($0)" }.joined(separator: " ") }
      ForEach(isSteady ? [] : entries, id: \.self) { entry in b { "\(entry)" } }
    }

    func add(_ entry: Int) {
      handled.withLock { $0.append(entry) }
      kept.append(entry)
      entries = entries.suffix(3) + [entry]
    }
  }
}

/// One process's way to the store, which goes when the process is killed.
private final class MortalStore: SessionStore {
  let store: MemorySessionStore
  let isAlive = Locked(true)

  init(_ store: MemorySessionStore) {
    self.store = store
  }

  func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    try await store.claim(key, lifetime: lifetime)
  }

  func read(_ key: String) async -> [String: [UInt8]] { await store.read(key) }

  func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    isAlive.withLock { $0 } ? try await store.write(changes) : WriteOutcome()
  }
}

enum Restarts: CaseIterable {
  case never
  case withoutStore
  /// By SIGTERM.
  case clean
  case cleanOnSteadyPage
  /// By SIGTERM or SIGKILL.
  case any

  var hasStore: Bool { self != .never && self != .withoutStore }
}

/// One visit over a network that delays, cuts and half-closes, to a server that may restart.
private struct Run {
  private static let cookie = "weft-browser=AAAAAAAAAAAAAAAAAAAAAA"

  private var random: SeededGenerator
  private let kind: Restarts
  private let app: Ledger
  private var store: MortalStore?
  private let log = Locked<[String]>([])
  private var server: SimulatedServer
  private let outlet = TestLink()
  private let client: TestClient
  private var socket: SimulatedSocket?
  /// Sockets that the client has given up and the server still believes in.
  private var abandoned: [SimulatedSocket] = []
  private var made = 0
  /// The events up to this one may have been lost to a restart.
  private var excused = 0
  private var isAwaitingNewProcess = false
  /// The events that had run by the time that the saver last had its turn, or at a clean end.
  private var durable: Set<Int> = []
  /// How many events had run before this process.
  private var firstOfProcess = 0
  private(set) var (cuts, restarts) = (0, 0)
  /// How many events were sent to a process that ended without them, and ran in the next.
  private(set) var rescues = 0
  private var stranded: Set<Int> = []

  private var handled: [Int] { app.handled.withLock { $0 } }

  init(seed: Int, kind: Restarts) throws {
    self.kind = kind
    app = Ledger(isSteady: kind == .cleanOnSteadyPage)
    store = kind.hasStore ? MortalStore(MemorySessionStore(clock: VirtualClock().clock)) : nil
    random = SeededGenerator(seed: seed)
    server = try SimulatedServer(app, store: store, log: log)
    client = TestClient(link: outlet)
    client.isOffline = true
  }

  mutating func play() async throws {
    try await settle()
    for _ in 0..<30 {
      switch random.below(16) {
      case 0..<4: act()
      case 4..<8: socket?.deliver()
      case 8..<11: try receive()
      case 11: await passTime()
      case 12: cut()
      case 13 where kind != .never && random.below(2) == 0: try await restart()
      case 14 where !abandoned.isEmpty:
        // What was on its way may yet arrive, even a hello.
        let old = random.pick(abandoned)
        if random.below(3) == 0 { old.close() } else { old.deliver() }
      default: try open()
      }
      socket?.up += outlet.take(.events)
      await awaitStore()
    }
    try await settle()
    for old in abandoned { old.close() }
    act()
    try await settle()
    await passTime()
    try await settle()
    rescues = stranded.intersection(handled).count
  }

  func check(seed: Int) throws {
    defer { server.stop() }
    let comment: Comment = "seed \(seed)"
    #expect(handled == Set(handled).sorted(), comment)
    #expect(handled.filter { $0 > excused } == Array(excused + 1...made), comment)
    let isTold = client.patches.contains(.notice("Your last action may not have been saved."))
    #expect(handled.count == made || isTold, comment)
    #expect(restarts > 0 || !isTold, comment)
    if kind.hasStore { checkState(isTold: isTold, comment) }
    #expect(
      (abandoned + [socket]).allSatisfy { [nil, .superseded].contains($0?.refusal) }, comment)

    let session = try #require(socket?.tab?.session, comment)
    let fresh = server.scheduler.run { HTMLRenderer.snapshot(of: session.tree, isLive: true) }
    #expect(client.dom.body.innerHTML() == fresh.innerHTML(), comment)
    #expect(client.outbox.outstanding.isEmpty, comment)
  }

  private func checkState(isTold: Bool, _ comment: Comment) {
    let shown = client.dom.body.children.first { $0.name == "output" }?.textContent ?? ""
    let kept = shown.split(separator: " ").compactMap { Int($0) }
    // Kills in a row, each just after a restore, look like a restore that crashes.
    guard !log.withLock({ $0.contains { $0.contains("discarded") } }) else {
      return #expect(kind == .any, comment)
    }
    #expect(kept == handled.filter(kept.contains) && durable.isSubset(of: kept), comment)
    #expect(kept.count == made || isTold, comment)
    if kind != .any { #expect(kept == handled, comment) }
    if app.isSteady { #expect(kept == Array(1...made) && !isTold, comment) }
  }

  private func awaitStore() async {
    if kind.hasStore { await server.scheduler.settle() }
  }

  private mutating func passTime() async {
    await awaitStore()
    server.advance(by: .seconds(1))
    await awaitStore()
    durable.formUnion(handled[firstOfProcess...])
  }

  private mutating func act() {
    made += 1
    if isAwaitingNewProcess { excused = made }
    client.post(random.below(4) == 0 && !app.isSteady ? "slow" : "add", values: ["\(made)"], to: 1)
  }

  @discardableResult
  private mutating func receive() throws -> Bool {
    guard let socket, !socket.down.isEmpty else { return false }
    try client.receive(socket.down.removeFirst())
    isAwaitingNewProcess = false
    return true
  }

  private mutating func open() throws {
    guard socket == nil else { return }
    let hello = client.hello(
      token: "", target: "/", script: ClientScript.name(for: .plain), tab: "tab")
    socket = try SimulatedSocket(to: server, hello: hello, cookies: Self.cookie)
  }

  private mutating func cut() {
    guard let old = socket.take() else { return }
    cuts += 1
    client.isOffline = true
    if random.below(2) == 0 { old.close() } else { abandoned.append(old) }
  }

  private mutating func restart() async throws {
    restarts += 1
    let sent = client.outbox.outstanding.dropFirst(client.outbox.unsent.count)
    stranded.formUnion(Set(sent.compactMap { Int($0.values[0]) }).subtracting(handled))
    if kind.hasStore, kind != .any || random.below(2) == 0 {
      await server.drain(waitsForHandlers: random.below(4) > 0)
      durable.formUnion(handled[firstOfProcess...])
    }
    store?.isAlive.withLock { $0 = false }
    server.stop()
    await awaitStore()
    (store, firstOfProcess) = (store.map { MortalStore($0.store) }, handled.count)
    (server, socket, abandoned) = (try SimulatedServer(app, store: store, log: log), nil, [])
    (client.isOffline, isAwaitingNewProcess, excused) = (true, true, made)
  }

  private mutating func settle() async throws {
    try open()
    repeat {
      socket?.up += outlet.take(.events)
      repeat {
        socket?.deliver()
        await awaitStore()
      } while socket?.up.isEmpty == false && socket?.refusal == nil
    } while try receive()
  }
}

@Suite struct SimulationTests {
  @Test(arguments: Restarts.allCases)
  func noEventIsLostOrDoubledAndThePageConverges(kind: Restarts) async throws {
    let runs = kind.hasStore ? 250 : kind == .never ? 1500 : 750
    var (cuts, restarts, rescues) = (0, 0, 0)
    for seed in 0..<runs {
      var run = try Run(seed: seed, kind: kind)
      try await run.play()
      try run.check(seed: seed)
      cuts += run.cuts
      restarts += run.restarts
      rescues += run.rescues
    }
    #expect(cuts > runs)
    #expect((kind != .never) == (restarts > runs * 2 / 3))
    #expect(kind.hasStore ? rescues > runs / 20 : rescues == 0)
  }
}
