/// The app that is being explored, and what has to hold of it.
struct ExploredApp {
  /// The call that opens its first page, as Swift.
  let opening: String
  let url: String
  let user: String?
  let headers: HTTPHeaders
  let checks: Exploration.Checks
  let invariant: (TestPage) throws -> Bool
  let caller: Caller
  let start: (TestServer) async throws -> Void
}

/// One action in a visit of the explorer's.
enum Move: Equatable {
  case step(VisitStep, tab: Int)
  case openTab

  static func variable(ofTab tab: Int) -> String { tab == 0 ? "page" : "other" }

  /// Whether the move opens a socket.
  var reconnects: Bool {
    switch self {
    case .openTab, .step(.reconnect, _), .step(.restart, _): true
    case .step: false
    }
  }

  /// Returns the checks that this move makes. A restart shows what another tab has stored meanwhile, which
  /// is no bug, so pages are compared only while no other tab has acted.
  func checks(of all: Exploration.Checks, after earlier: some Sequence<Move>) -> Exploration.Checks
  {
    earlier.contains { $0.tab != tab } ? all.subtracting(.sameAfterRestart) : all
  }

  private var tab: Int { if case .step(_, let tab) = self { tab } else { 1 } }

  func code(checks: Exploration.Checks) -> String {
    switch self {
    case .step(.restart, let tab) where checks.contains(.sameAfterRestart):
      "try await \(Self.variable(ofTab: tab)).expectSameAfterRestart()"
    case .step(let step, let tab): step.code(on: Self.variable(ofTab: tab))
    case .openTab: "let other = try await page.openTab()"
    }
  }
}

/// A bug that a visit has met.
struct Finding: Error {
  /// Is equal for the same bug, whatever the way to it.
  let identity: String
  let message: String
  /// The line that makes a test fail after the visit's moves, unless the last move does.
  var check: String?
  var tab = 0
}

/// One visit to a fresh app, in up to two tabs. It acts through the public actions of ``TestPage``,
/// so a test that makes the same calls meets the same bug.
final class ExploredVisit {
  private(set) var pages: [TestPage] = []
  /// The moves that could be made, in order.
  private(set) var moves: [Move] = []
  /// Whether a tab has come to where a browser would go no further, which ends the visit.
  private(set) var isStuck = false
  private let app: ExploredApp
  private let server = TestServer(clock: VirtualClock())
  private let lastFailure = Locked<TabFailure?>(nil)

  init(to app: ExploredApp) {
    self.app = app
    server.failures = { [lastFailure] failure in lastFailure.withLock { $0 = failure } }
  }

  /// The moves as lines of Swift.
  var code: [String] {
    moves.indices.map {
      moves[$0].code(checks: moves[$0].checks(of: app.checks, after: moves[..<$0]))
    }
  }

  /// Starts the app and opens its page. Throws a ``Finding`` if that meets a bug.
  func begin() async throws {
    try await app.start(server)
    try await openTab(at: app.url, user: app.user, headers: app.headers)
    try await check()
  }

  func end() async {
    await server.shutDown()
  }

  /// Makes a move, unless the page offers no such thing. Throws a ``Finding`` if that meets a bug.
  func make(_ move: Move) async throws {
    guard !isStuck, isPossible(move) else { return }
    let checks = move.checks(of: app.checks, after: moves)
    moves.append(move)
    let wereConnected = pages.map { $0.socket != nil }
    do {
      switch move {
      case .openTab: try await openTab(at: pages[0].url, user: nil, headers: pages[0].tab.headers)
      case .step(let step, let tab):
        try await watch(tab: tab) { try await pages[tab].take(step, checks: checks) }
      }
    } catch let problem as Problem where problem.isDeadEnd {
      // A test would stop at this move, so it cannot be among the steps to a later bug.
      moves.removeLast()
      isStuck = zip(pages, wereConnected).contains { $1 && $0.socket == nil } || move.reconnects
      return
    }
    try await check()
  }

  /// The log that shows a finding: the tab's trail if it threw or trapped, and else its session's.
  func log(of finding: Finding) throws -> PatchLog {
    try lastFailure.withLock { $0 }?.makeLog() ?? pages[finding.tab].log
  }

  private func openTab(at url: String, user: String?, headers: HTTPHeaders) async throws {
    let page = TestPage(on: server)
    page.allowsErrors = true
    pages.append(page)
    try await watch(tab: pages.count - 1) {
      try await page.open(url, user: user, headers: headers, caller: app.caller)
    }
  }

  private func isPossible(_ move: Move) -> Bool {
    switch move {
    case .openTab: pages.count == 1
    case .step(let step, let tab): tab < pages.count && pages[tab].offers(step)
    }
  }

  private func check() async throws {
    for (tab, page) in pages.enumerated() {
      let name = Move.variable(ofTab: tab)
      if app.checks.contains(.freshRender) {
        try await watch(tab: tab, check: "try await \(name).expectFreshRender()") {
          try await page.expectFreshRender()
        }
      }
      if app.checks.contains(.accessibleNames) {
        try await watch(tab: tab, check: "try \(name).expectAccessibleNames()") {
          try page.expectAccessibleNames()
        }
      }
      try await watch(
        tab: tab,
        check: "#expect(try invariant(\(name)))  // The closure that you gave the explorer."
      ) {
        guard try app.invariant(page) else {
          throw Problem("The invariant does not hold in:\n\(excerpt(of: [page.client.dom.body]))")
        }
      }
    }
  }

  /// Runs `work`, and turns whatever goes wrong in any tab into a finding.
  private func watch(tab: Int, check: String? = nil, _ work: () async throws -> Void) async throws {
    var thrown: (any Error)?
    do { try await work() } catch { thrown = error }
    // One error may show in several ways, as when a loader throws for a link or for a reconnect.
    let failure = lastFailure.withLock { $0?.identity }
    if let error = pages.lazy.flatMap(\.errors).first {
      let message = Problem(reporting: error).message
      throw Finding(
        identity: failure ?? "\(type(of: error))", message: message, check: check, tab: tab)
    }
    guard let thrown else { return }
    if let problem = thrown as? Problem, problem.isDeadEnd { throw problem }
    let message = (thrown as? Problem)?.message ?? "\(type(of: thrown)): \(thrown)"
    // What follows the first words names the data that the bug has met.
    let identity = message.split(separator: " ").prefix(4).filter { !$0.hasPrefix("/") }.joined(
      separator: " ")
    throw Finding(identity: failure ?? identity, message: message, check: check, tab: tab)
  }
}
