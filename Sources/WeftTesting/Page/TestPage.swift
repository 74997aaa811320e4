/// A live page in a test: the real server and wire format, with no browser and no network.
///
/// ```swift
/// let page = try await TestPage { Counter(step: 2) }
/// try await page.click(button: "Add")
/// #expect(page.text.contains("Count: 2"))
/// ```
///
/// Each action returns once the page has settled. A ``Diagnostic`` or an uncaught error fails the
/// test at the action that caused it.
public final class TestPage {
  /// The connection to the session, which a test can hold.
  public let link = TestLink()
  /// Set this to collect errors that no boundary caught in ``errors``, instead of failing.
  public var allowsErrors = false
  /// The uncaught errors so far.
  public private(set) var errors: [any Error] = []
  /// Whether a browser would open a socket for this page load. If not, its links load pages.
  public var isLive: Bool { client.navigation.isLive }

  let server: TestServer
  let tab = TestTab()
  let recording = Recording()
  /// Each page load has a client of its own.
  private(set) var client: TestClient
  /// This is false in a replay, whose log ends where the visitor left the session.
  var followsPageLoads = true
  /// The document that is open, or nil if the page is closed.
  private(set) var document: TestSocket.Document?
  private(set) var socket: TestSocket?
  /// Whether the page has had its first frame, which stands for the HTML that a browser parses.
  private var isPainted = false
  private var trapTimes: [Duration] = []

  /// Mounts a view. `environment` can replace services and other values.
  ///
  /// With a `user`, the page's session has that user signed in.
  public convenience init(
    user: String? = nil, environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line,
    @ViewBuilder content: () throws -> some View
  ) async throws {
    try await self.init(
      SingleViewApp(try content()), at: "/", user: user, environment: environment, file: file,
      line: line)
  }

  /// Starts an app and opens its page at `url`, following redirects.
  ///
  /// `environment` runs after the app's start-up, so it can replace what that set. With `startsUp`
  /// false, start-up is skipped. Background tasks never run. With a `user`, the visitor has
  /// signed in as that user.
  public convenience init(
    _ app: some App, at url: String, user: String? = nil, headers: HTTPHeaders = [:],
    startsUp: Bool = true,
    environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    self.init(on: TestServer(clock: VirtualClock()))
    try await server.start(app, startsUp: startsUp, configure: environment)
    try await open(url, user: user, headers: headers, caller: Caller(file: file, line: line))
  }

  /// Starts an app and mounts one of its islands, with `props` signed as a host would sign them.
  ///
  /// The app needs no secret for this. `environment` and `startsUp` are as for a page.
  public convenience init(
    _ app: some App, island name: String, props: some Encodable, startsUp: Bool = true,
    environment: (inout AppEnvironment) throws -> Void = { _ in },
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    self.init(on: TestServer(clock: VirtualClock()))
    let token = try IslandToken.sign(name, props: props, secret: TestServer.secret)
    try await server.start(app, startsUp: startsUp, configure: environment)
    try await openIsland(token: token, number: 1, caller: Caller(file: file, line: line))
  }

  init(on server: TestServer) {
    self.server = server
    client = TestClient(link: link)
    server.add(self)
  }

  deinit {
    leave()
  }

  /// The page's body.
  public var body: TestElement { TestElement(node: client.dom.body, fields: client.fields) }

  /// The visible text on one line, with single spaces.
  public var text: String { body.text }

  /// The markup in the body.
  public var html: String { body.html }

  /// The page's title.
  public var title: String { client.dom.title }

  /// The markup that views have added to the head.
  public var head: String { client.dom.head }

  /// The element that has the focus.
  public var focused: TestElement? {
    client.elements.focused.map { TestElement(node: $0, fields: client.fields) }
  }

  /// The text that the page last copied.
  public var clipboard: String? { client.elements.clipboard }

  /// What the last action changed, in order.
  public var patches: [Patch] { client.patches }

  /// The one element that matches. None or several fail the test.
  public func find(
    _ query: TestQuery, file: StaticString = #filePath, line: UInt = #line
  ) throws -> TestElement {
    try body.find(query, file: file, line: line)
  }

  /// All elements that match, in document order.
  public func findAll(
    _ query: TestQuery, file: StaticString = #filePath, line: UInt = #line
  ) throws -> [TestElement] {
    try body.findAll(query, file: file, line: line)
  }

  /// Closes the tab, which unmounts its views, and shuts the app down.
  public func close(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line), leave)
    if server.pages.first === self { await server.shutDown() }
  }

  // MARK: The document and its socket

  var isClosed: Bool { document == nil }

  /// Runs `work` on the page's session, and then all that it schedules.
  @discardableResult
  func withSession<Result>(_ work: (Session) throws -> Result) rethrows -> Result? {
    try server.scheduler.run { try recording.session.map(work) }
  }

  func open(_ url: String, user: String?, headers: HTTPHeaders, caller: Caller) async throws {
    tab.headers = headers
    if let user { tab.keep(cookie: server.cookie(signingIn: user)) }
    try await perform(caller) { try await load(PageLoad(url: url, history: .replace)) }
  }

  func openIsland(token: String, number: Int, caller: Caller) async throws {
    try await perform(caller) {
      tab.arrive(at: "/", history: .replace, isPageLoad: true)
      let path = TabSocket.islandPath + "?number=\(number)"
      try show(.init(token: token, script: ClientScript.islandName, path: path))
    }
  }

  /// Leaves the document that is open, if any, for this one.
  func show(_ document: TestSocket.Document) throws {
    leave()
    let facts = client.scripts.facts
    client = TestClient(link: link)
    client.isOffline = true
    client.messageLimit = server.host?.running.limits.messageSize ?? .max
    client.scripts.facts = facts
    client.navigation.tab = tab
    client.navigation.isIsland = document.path != TabSocket.path
    self.document = document
    isPainted = false
    trapTimes = []
    try openSocket()
  }

  private func leave() {
    // A tab that is offline cannot say that it closes, but a test expects its views to go.
    if let socket { socket.send(Array(#"["bye"]"#.utf8)) } else { withSession { $0.close() } }
    closeSocket()
    document = nil
  }

  /// Says hello on a new socket. The next exchange waits for the answer.
  func openSocket() throws {
    guard let document, let host = server.host else { throw Problem("The page is closed.") }
    guard socket == nil else { throw Problem("The page is connected already.") }
    var upgrade = try Request(target: server.prefix.added(to: document.path), headers: tab.headers)
    upgrade.headers["Origin"] = nil
    var hello = client.hello(
      token: document.token, target: tab.location.description, digest: document.digest,
      script: document.script, tab: tab.documentID, previousTab: tab.previousDocumentID)
    hello.isAdopted = hello.isAdopted || !client.navigation.isIsland
    server.nextRecording = recording
    socket = TestSocket(to: host, on: server.scheduler, upgrade: upgrade, link: link)
    socket?.send(hello.bytes)
  }

  /// Closes the socket, with whatever the link is holding.
  func closeSocket() {
    socket = nil
    link.clear()
    client.isOffline = true
  }

  // MARK: Settling

  /// Does one action: runs `work`, lets the app's pages settle, and reports what went wrong.
  func perform(_ caller: Caller, _ work: () async throws -> Void) async throws {
    client.patches = []
    tab.externalURL = nil
    tab.response = nil
    tab.leaveWarnings = []
    do {
      try await work()
      try await exchange()
      // What one tab does may set off something in another.
      var isBusy = server.pages.count > 1
      while isBusy {
        isBusy = false
        for page in server.pages where try await page.exchange() { isBusy = true }
      }
    } catch let problem as Problem {
      throw caller.failure(problem)
    }
    let problems = server.takeProblems()
    errors += problems.filter { !($0 is Diagnostic) }
    if let problem = problems.first(where: { $0 is Diagnostic || !allowsErrors }) {
      let remedy = "\nCatch it with an ErrorBoundary, or set `allowsErrors` and check `errors`."
      let canBeCaught = !(problem is Diagnostic || problem is Trap)
      throw caller.failure(Problem(reporting: problem).message + (canBeCaught ? remedy : ""))
    }
  }

  /// Passes messages both ways until neither side has anything to say. Returns whether any did.
  @discardableResult
  func exchange() async throws -> Bool {
    var rounds = 0
    var pageLoads = 0
    while true {
      if try await exchangeOnce() {
        rounds += 1
      } else if let pageLoad = client.navigation.pageLoad.take(), followsPageLoads {
        pageLoads += 1
        guard pageLoads <= 10 else { throw Problem("\(pageLoad.url) redirects without end.") }
        try await load(pageLoad)
      } else {
        return rounds + pageLoads > 0
      }
    }
  }

  private func exchangeOnce() async throws -> Bool {
    if socket?.hasAnswer == false {
      try await server.wait(for: "The loader of \(url)") { socket?.hasAnswer != false }
    }
    let requests = client.transfers.takeRequests()
    for (request, finish) in requests { finish(try await server.respond(to: request)) }
    let events = link.take(.events)
    // They go one at a time, as if the visitor were slower than the server.
    for event in events {
      socket?.send(event)
      await server.scheduler.settle()
    }
    await server.scheduler.settle()
    let frames = link.take(.frames)
    for frame in frames {
      if isPainted { try client.receive(frame) } else { try paint(with: frame) }
    }
    // After a sign-out the server waits a moment, and then has the page load again.
    if socket != nil, socket?.closing == nil, recording.session == nil {
      await server.passHostTime(LiveTab.signOutGrace)
    }
    if let closing = socket?.closing {
      try socketClosed(with: closing)
      if socket != nil { return true }
    }
    return !requests.isEmpty || !events.isEmpty || !frames.isEmpty
  }

  /// A browser adopts the nodes that it parsed from first paint. There is no HTML parser here, and
  /// the log's first frame builds the same nodes.
  private func paint(with firstFrame: [UInt8]) throws {
    let built = try recording.notes.first { try $0.entry().frame != nil }?.entry().frame
    if let built, !client.navigation.isIsland { try client.apply(built) }
    try client.receive(firstFrame)
    client.patches = []
    client.navigation.isLive = client.navigation.isIsland || !recording.wasInert
    isPainted = true
  }

  /// Connects again for the saved state, as a browser does. After three traps in a minute it stops.
  private func comeBackFromTrap() throws {
    let now = server.clock.now
    trapTimes = trapTimes.filter { now - $0 < .seconds(60) } + [now]
    guard trapTimes.count < 3, isPainted else {
      let causes = server.takeProblems().map { "\n  \($0)" }.joined()
      throw Problem("The page keeps trapping, so a browser would show the error page.\(causes)")
    }
    client.patches.append(.notice(Session.errorNotice))
    try openSocket()
  }

  private func socketClosed(with closing: (code: UInt16, reason: String)) throws {
    closeSocket()
    if closing.code == TabSocket.trapCode {
      try comeBackFromTrap()
    } else if closing.code == TabSocket.identifyCode {
      try openSocket()
    } else if closing.code == TabSocket.reloadCode {
      tab.keepsDocumentID = true
      client.navigation.pageLoad = PageLoad(url: tab.url, history: .replace)
    } else if closing.code != TabSocket.tryLaterCode || !isPainted {
      let isIsland = client.navigation.isIsland && !isPainted
      let what = isIsland ? "The island did not mount." : "The server closed the connection:"
      let causes = server.takeProblems().map { "\n  \($0)" }.joined()
      let isGone = closing.code == TabSocket.goneCode && causes.isEmpty
      throw Problem("\(what) \(closing.reason)\(causes)", isDeadEnd: isGone)
    }
  }
}
