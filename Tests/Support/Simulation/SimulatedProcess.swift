import WeftTesting

/// A list that every event changes, beside a clock. `handled` hears of each event that runs.
struct Ledger: App {
  /// Whether the page only ever changes a text, as a counter does.
  var isSteady = false
  let handled = Locked<[Int]>([])
  /// The events whose handlers have begun and not ended, so that their changes do not count yet.
  let unfinished = Locked<Set<Int>>([])

  var routes: some Routes {
    Page("/") { Entries(isSteady: isSteady, handled: handled, unfinished: unfinished) }
  }

  struct Entries: View {
    let isSteady: Bool
    let handled: Locked<[Int]>
    let unfinished: Locked<Set<Int>>
    @Environment(\.clock) var clock
    @State var entries: [Int] = []
    @State var kept: [Int] = []
    @State var ticks = 0

    var body: some View {
      p { "\(ticks)" }
        .on(.custom("add", detail: Int.self)) { add($0) }
        .on(.custom("slow", detail: Int.self)) { entry in
          add(entry)
          unfinished.withLock { _ = $0.insert(entry) }
          // Some handlers outlast the time that a stopping server gives them.
          try await clock.sleep(for: .seconds(entry.isMultiple(of: 3) ? 30 : 1))
          entries.reverse()
          unfinished.withLock { _ = $0.remove(entry) }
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

/// One process of the server: a real host, on a scheduler and a clock that the simulation drives.
final class SimulatedProcess {
  /// The process's way to the store, which goes when the process is killed.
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

  let host: AppHost
  private let scheduler = TestScheduler()
  private let clock = VirtualClock()
  private let store: MortalStore?

  init(_ app: Ledger, store: MemorySessionStore?, problems: Locked<[any Error]>) throws {
    self.store = store.map(MortalStore.init)
    var environment = AppEnvironment()
    environment.clock = clock.clock
    environment.sessionStore = self.store
    let report: @Sendable (any Error) -> Void = { problem in
      problems.withLock { $0.append(problem) }
    }
    let running = try RunningApp(
      app, environment: environment,
      harness: .init(clock: clock.clock, reportSavingProblem: report), log: report)
    host = AppHost(running, on: [scheduler], files: TestDisk())
  }

  /// Runs all that is ready to run, the store's work included.
  func settle() async {
    await scheduler.settle()
  }

  func advance(by duration: Duration) async {
    clock.advance(by: duration, on: scheduler)
    await settle()
  }

  func respond(to request: Request) async -> Response {
    await complete { [host] in await host.respond(to: request) }
  }

  /// Does what SIGTERM does, or with `isKilled` lets nothing more reach the store.
  func stop(isKilled: Bool) async {
    if isKilled { store?.isAlive.withLock { $0 = false } }
    await complete { [host] in await host.stop() }
    store?.isAlive.withLock { $0 = false }
  }

  /// Runs `work` on the process's loop. Time passes for as long as that takes.
  private func complete<Value>(_ work: @escaping @concurrent () async -> Value) async -> Value {
    var result: Value?
    SchedulerExecutor(scheduler).start { result = await work() }
    await settle()
    while true {
      if let result { return result }
      await advance(by: .seconds(1))
    }
  }
}

/// A socket whose messages arrive, in order, when the simulation says so.
final class SimulatedConnection {
  private final class Peer: SocketPeer {
    let messages = Locked<[String]>([])
    let closeReason = Locked<String?>(nil)

    func send(_ text: String) { messages.withLock { $0.append(text) } }

    func close(code: UInt16, reason: String) { closeReason.withLock { $0 = reason } }
  }

  /// The client's messages that are on their way.
  var up: [String] = []
  private let peer = Peer()
  private let socket: HostedSocket

  /// Why the server closed the socket, if it has.
  var closeReason: String? { peer.closeReason.withLock { $0 } }

  init(to process: SimulatedProcess, headers: HTTPHeaders) throws {
    socket = process.host.accept(try Request(target: "/_weft/socket", headers: headers), peer: peer)
  }

  /// Hands the server the next message. Returns false if there is none that it would take.
  @discardableResult
  func deliver() -> Bool {
    guard closeReason == nil, !up.isEmpty else { return false }
    socket.receive(up.removeFirst())
    return true
  }

  /// Takes the next of the server's messages.
  func take() -> String? {
    peer.messages.withLock { $0.isEmpty ? nil : $0.removeFirst() }
  }

  /// Lets the server find out that the socket is gone.
  func close() {
    socket.closed()
  }
}

/// Answers a request for one of Weft's own files as every simulated process would.
package func serveClientScript(for request: Request) async throws -> Response? {
  guard request.path.hasPrefix("/_weft/") else { return nil }
  let process = try SimulatedProcess(Ledger(isSteady: true), store: nil, problems: Locked([]))
  let response = await process.respond(to: request)
  await process.stop(isKilled: true)
  return response
}
