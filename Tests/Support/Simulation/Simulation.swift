import RandomTrees
import WeftTesting

/// The client of a simulation: the test kit's, or the real one in a browser.
package protocol SimulatedClient {
  func perform(_ step: ClientStep) async throws -> ClientReport
}

package enum ClientStep: Encodable, Sendable {
  /// Starts a new document from first paint.
  case load(html: String)
  /// Lets the client's next socket open.
  case open
  case cut
  case receive(message: String)
  /// Fires a custom event on the page's paragraph.
  case act(event: String, entry: Int)
}

/// What a client has done after a step.
package struct ClientReport: Decodable, Sendable {
  /// The messages that the step made it send.
  package var sent: [String] = []
  /// The markup in the body.
  package var page = ""
  /// Whether the visitor has ever been told that an action may not have been saved.
  package var isTold = false

  package init() {}
}

package enum Restarts: CaseIterable, Sendable {
  case never
  case withoutStore
  /// The server stops by SIGTERM.
  case clean
  case cleanOnSteadyPage
  /// The server stops by SIGTERM or SIGKILL.
  case any

  package var hasStore: Bool { self != .never && self != .withoutStore }
}

/// Plays a visit for each of `runs` seeds, and returns a line for each check that failed.
package func simulate(_ kind: Restarts, runs: Int, client: some SimulatedClient) async throws
  -> [String]
{
  var failures: [String] = []
  var cuts = 0
  var restarts = 0
  var rescues = 0
  for seed in 0..<runs {
    let visit = try Visit(seed: seed, kind: kind, client: client)
    try await visit.play()
    failures += try await visit.check().map { "\(kind), seed \(seed): \($0)" }
    cuts += visit.cuts
    restarts += visit.restarts
    rescues += visit.rescues
  }
  let isEventful =
    cuts > runs && (kind != .never) == (restarts > runs * 2 / 3)
    && (kind.hasStore ? rescues > runs / 20 : rescues == 0)
  if !isEventful {
    failures.append("\(kind): \(cuts) cuts, \(restarts) restarts and \(rescues) rescues are wrong")
  }
  return failures
}

/// One visit over a network that delays, cuts and half-closes, to a server that may restart.
private final class Visit {
  private(set) var cuts = 0
  private(set) var restarts = 0
  /// How many events were sent to a process that ended without them, and ran in the next.
  var rescues: Int { stranded.intersection(handled).count }

  private var random: SeededGenerator
  private let kind: Restarts
  private let app: Ledger
  private let store: MemorySessionStore?
  private let problems = Locked<[any Error]>([])
  private var server: SimulatedProcess
  private let client: any SimulatedClient
  private var report = ClientReport()
  private var headers: HTTPHeaders = ["Host": "ledger.test", "Origin": "http://ledger.test"]
  private var socket: SimulatedConnection?
  /// Sockets that the client has given up and the server still believes in.
  private var abandoned: [SimulatedConnection] = []
  /// The visitor's events carry the entries 1 to `made`.
  private var made = 0
  /// The events up to this one may have been lost to a restart.
  private var excused = 0
  private var isAwaitingNewProcess = false
  /// The events that had run by the time that the saver last had its turn, or at a clean end.
  private var durable: Set<Int> = []
  /// How many events had run before this process.
  private var firstOfProcess = 0
  private var sentEntries: Set<Int> = []
  private var stranded: Set<Int> = []

  private var handled: [Int] { app.handled.withLock { $0 } }
  private var finished: [Int] {
    app.unfinished.withLock { open in handled.filter { !open.contains($0) } }
  }
  private var finishedInProcess: [Int] { handled[firstOfProcess...].filter(finished.contains) }

  init(seed: Int, kind: Restarts, client: some SimulatedClient) throws {
    self.kind = kind
    self.client = client
    random = SeededGenerator(seed: seed)
    app = Ledger(isSteady: kind == .cleanOnSteadyPage)
    store = kind.hasStore ? MemorySessionStore(clock: VirtualClock().clock) : nil
    server = try SimulatedProcess(app, store: store, problems: problems)
  }

  func play() async throws {
    let response = await server.respond(to: try Request(target: "/", headers: headers))
    headers["Cookie"] = response.headers.values(for: "Set-Cookie")
      .map { $0.prefix { $0 != ";" } }.joined(separator: "; ")
    try await perform(.load(html: String(decoding: response.body, as: UTF8.self)))
    try await catchUp()
    for _ in 0..<30 {
      switch random.below(16) {
      case 0..<4: try await act()
      case 4..<8: socket?.deliver()
      case 8..<11: try await receive()
      case 11: await pass(.seconds(1))
      case 12: try await cut()
      case 13 where kind != .never && random.below(2) == 0: try await restart()
      case 14 where !abandoned.isEmpty:
        // What was on its way may yet arrive, even a hello.
        let old = random.pick(abandoned)
        if random.below(3) == 0 { old.close() } else { old.deliver() }
      default: try await open()
      }
      await server.settle()
    }
    try await catchUp()
    for old in abandoned { old.close() }
    try await act()
    try await catchUp()
    await pass(.seconds(30))
    try await catchUp()
  }

  func check() async throws -> [String] {
    var failures: [String] = []
    let summary = "ran \(handled) of \(made), told \(report.isTold), page \(report.page)"
    func require(_ condition: Bool, _ claim: String) {
      if !condition { failures.append("expected that \(claim); \(summary)") }
    }

    require(handled == Set(handled).sorted(), "events ran once and in order")
    require(handled.filter { $0 > excused } == Array(excused + 1...made), "later events all ran")
    require(handled.count == made || report.isTold, "a lost event brought a notice")
    require(restarts > 0 || !report.isTold, "only a restart brought a notice")
    let reasons = (abandoned + [socket]).compactMap { $0?.closeReason }
    require(
      reasons.allSatisfy { $0 == ProtocolViolation.superseded.rawValue }, "no socket was refused")
    let reported = problems.withLock { $0 }
    require(reported.allSatisfy { $0 is SavingProblem }, "no error was reported")

    // Where traps end the process, kills in a row during a restore look like a restore that traps.
    if reported.contains(where: { "\($0)".contains("discarded") }) {
      require(kind == .any && !Traps.areContained, "only kills made the server discard state")
    } else if kind.hasStore {
      let shown = report.page.firstMatch(of: /<output>(.*)<\/output>/)?.1 ?? ""
      let kept = shown.split(separator: " ").compactMap { Int($0) }
      require(kept == finished.filter(kept.contains), "the state shows only what ran to its end")
      require(durable.isSubset(of: kept), "what was saved was restored")
      require(kept.count == made || report.isTold, "a lost change brought a notice")
      require(kind == .any || kept == finished, "a clean stop lost no change")
      require(
        !app.isSteady || kept == Array(1...made) && !report.isTold, "a steady page lost nothing")
    }

    let fresh = try await freshPage()
    require(report.page == fresh, "the page is \(fresh)")
    try await cut(isCounted: false)
    try await open()
    let hello = try report.sent.map { try ClientMessage(parsing: Array($0.utf8)) }.first
    if case .hello(let hello) = hello {
      require(hello.doubtfulEvents == 0, "every event has ended")
    } else {
      require(false, "a new socket starts with a hello")
    }
    await server.stop(isKilled: true)
    return failures
  }

  /// Asks the session for its whole page, behind the client's back.
  private func freshPage() async throws -> String {
    socket?.up.append(#"["resync"]"#)
    socket?.deliver()
    await server.settle()
    let page = MemoryDOM()
    if let frame = socket?.take() { try page.apply(Frame(parsing: Array(frame.utf8))) }
    return page.body.innerHTML()
  }

  private func perform(_ step: ClientStep) async throws {
    report = try await client.perform(step)
    socket?.up += report.sent
    for message in report.sent {
      guard case .event(let event) = try ClientMessage(parsing: Array(message.utf8)) else {
        continue
      }
      sentEntries.formUnion(event.values.compactMap { Int($0) })
    }
  }

  private func pass(_ time: Duration) async {
    await server.settle()
    durable.formUnion(finishedInProcess)
    await server.advance(by: time)
  }

  private func act() async throws {
    made += 1
    if isAwaitingNewProcess { excused = made }
    let isSlow = random.below(4) == 0 && !app.isSteady
    try await perform(.act(event: isSlow ? "slow" : "add", entry: made))
  }

  @discardableResult
  private func receive() async throws -> Bool {
    guard let message = socket?.take() else { return false }
    try await perform(.receive(message: message))
    isAwaitingNewProcess = false
    return true
  }

  private func open() async throws {
    guard socket == nil else { return }
    socket = try SimulatedConnection(to: server, headers: headers)
    try await perform(.open)
  }

  private func cut(isCounted: Bool = true) async throws {
    guard let old = socket.take() else { return }
    if isCounted { cuts += 1 }
    try await perform(.cut)
    if random.below(2) == 0 { old.close() } else { abandoned.append(old) }
  }

  private func restart() async throws {
    restarts += 1
    stranded.formUnion(sentEntries.subtracting(handled))
    let isClean = kind.hasStore && (kind != .any || random.below(2) == 0)
    await server.stop(isKilled: !isClean)
    if isClean { durable.formUnion(finishedInProcess) }
    if socket.take() != nil { try await perform(.cut) }
    abandoned = []
    server = try SimulatedProcess(app, store: store, problems: problems)
    firstOfProcess = handled.count
    isAwaitingNewProcess = true
    excused = made
  }

  /// Passes messages both ways until neither side has anything to say.
  private func catchUp() async throws {
    try await open()
    repeat {
      while socket?.deliver() == true { await server.settle() }
    } while try await receive()
  }
}
