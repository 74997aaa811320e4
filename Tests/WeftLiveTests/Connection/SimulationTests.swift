import RandomTrees
import Testing

@testable import WeftTesting

/// A list that every event changes, beside a clock. `handled` hears of each event that runs.
private struct Ledger: App {
  var handled = Locked<[Int]>([])

  var routes: some Routes {
    Page("/") { Entries(handled: handled) }
  }

  struct Entries: View {
    let handled: Locked<[Int]>
    @Environment(\.clock) var clock
    @State var entries: [Int] = []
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
          while true {
            try await clock.sleep(for: .seconds(1))
            ticks += 1
          }
        }
      ForEach(entries, id: \.self) { entry in b { "\(entry)" } }
    }

    func add(_ entry: Int) {
      handled.withLock { $0.append(entry) }
      entries = entries.suffix(3) + [entry]
    }
  }
}

/// One visit over a network that delays, cuts and half-closes, to a server that may restart.
private struct Run {
  private var random: SeededGenerator
  private let app = Ledger()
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
  private(set) var (cuts, restarts) = (0, 0)

  init(seed: Int) {
    random = SeededGenerator(seed: seed)
    server = SimulatedServer(app)
    client = TestClient(link: outlet)
    client.isOffline = true
  }

  mutating func play(mayRestart: Bool) throws {
    try settle()
    for _ in 0..<30 {
      switch random.below(16) {
      case 0..<4: act()
      case 4..<8: socket?.deliver()
      case 8..<11: try receive()
      case 11: server.advance(by: .seconds(1))
      case 12: cut()
      case 13 where mayRestart && random.below(2) == 0: restart()
      case 14 where !abandoned.isEmpty:
        // What was on its way may yet arrive, even a hello.
        let old = random.pick(abandoned)
        if random.below(3) == 0 { old.close() } else { old.deliver() }
      default: try open()
      }
      socket?.up += outlet.take(.events)
    }
    try settle()
    for old in abandoned { old.close() }
    act()
    try settle()
    server.advance(by: .seconds(1))
    try settle()
  }

  func check(seed: Int) throws {
    defer { server.stop() }
    let handled = app.handled.withLock { $0 }
    let comment: Comment = "seed \(seed)"
    #expect(handled == Set(handled).sorted(), comment)
    #expect(handled.filter { $0 > excused } == Array(excused + 1...made), comment)
    let isTold = client.patches.contains(.notice("Your last action may not have been saved."))
    #expect(handled.count == made || isTold, comment)
    #expect(restarts > 0 || !isTold, comment)
    #expect(
      (abandoned + [socket]).allSatisfy { [nil, .superseded].contains($0?.refusal) }, comment)

    let session = try #require(socket?.tab?.session, comment)
    let fresh = server.scheduler.run { HTMLRenderer.snapshot(of: session.tree, isLive: true) }
    #expect(client.dom.body.innerHTML() == fresh.innerHTML(), comment)
    #expect(client.outbox.outstanding.isEmpty, comment)
  }

  private mutating func act() {
    made += 1
    if isAwaitingNewProcess { excused = made }
    client.post(random.below(4) == 0 ? "slow" : "add", values: ["\(made)"], to: 1)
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
    var hello = client.hello(token: "", target: "/")
    hello.tab = "tab"
    socket = try SimulatedSocket(to: server, hello: hello)
  }

  private mutating func cut() {
    guard let old = socket.take() else { return }
    cuts += 1
    client.isOffline = true
    if random.below(2) == 0 { old.close() } else { abandoned.append(old) }
  }

  private mutating func restart() {
    restarts += 1
    server.stop()
    (server, socket, abandoned) = (SimulatedServer(app), nil, [])
    (client.isOffline, isAwaitingNewProcess, excused) = (true, true, made)
  }

  private mutating func settle() throws {
    try open()
    repeat {
      socket?.up += outlet.take(.events)
      repeat { socket?.deliver() } while socket?.up.isEmpty == false && socket?.refusal == nil
    } while try receive()
  }
}

@Suite struct SimulationTests {
  @Test(arguments: [false, true])
  func noEventIsLostOrDoubledAndThePageConverges(mayRestart: Bool) throws {
    var (cuts, restarts) = (0, 0)
    for seed in 0..<1500 {
      var run = Run(seed: seed)
      try run.play(mayRestart: mayRestart)
      try run.check(seed: seed)
      cuts += run.cuts
      restarts += run.restarts
    }
    #expect(cuts > 1500)
    #expect(mayRestart == (restarts > 1000))
  }
}
