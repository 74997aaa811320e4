/// A live page in a test: the real session and wire format, with no browser and no socket.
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
  public private(set) var isLive = false

  let server: TestServer
  let tab = TestTab()
  /// Each page load has its own.
  private(set) var client: TestClient
  /// False in a replay, whose log ends where the visitor left the session.
  var followsPageLoads = true
  /// Nil while this is the app's only tab.
  var group: TabGroup?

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
    self.init(clock: VirtualClock())
    try await open(
      app, at: url, user: user, headers: headers, startsUp: startsUp, environment: environment,
      caller: Caller(file: file, line: line))
  }

  init(clock: VirtualClock) {
    server = TestServer(clock: clock)
    client = TestClient(link: link)
  }

  deinit {
    server.closeSession()
  }

  func open(
    _ app: some App, at url: String, user: String? = nil, headers: HTTPHeaders, startsUp: Bool,
    environment: (inout AppEnvironment) throws -> Void, caller: Caller
  ) async throws {
    try await server.start(app, startsUp: startsUp, configure: environment)
    tab.headers = headers
    if let user { tab.keep(cookie: server.cookie(signingIn: user)) }
    try await perform(caller) { try await load(PageLoad(url: url, history: .replace)) }
  }

  /// A page whose user signs out elsewhere loads again.
  func replaceSession(with session: Session) {
    server.replaceSession(with: session) { [weak self] in
      guard let self else { return }
      client.navigation.pageLoad = PageLoad(url: tab.url, history: .replace)
    }
  }

  /// Leaves the page that is open, if any, for that of `session`.
  func connect(to session: Session, isIsland: Bool = false) throws {
    replaceSession(with: session)
    link.clear()
    let facts = client.scripts.facts
    client = TestClient(link: link)
    (client.navigation.tab, client.scripts.facts) = (tab, facts)
    isLive = isIsland || server.withSession { $0.isInert } == false
    (client.navigation.isLive, client.navigation.isIsland) = (isLive, isIsland)
    // A browser adopts first paint from HTML. The log's first frame builds the same nodes.
    server.withSession {
      $0.startSaving()
      $0.connect(link, hello: tab.hello, origin: .firstPaint)
    }
    for note in server.notes {
      guard let frame = try note.entry().frame else { continue }
      try client.apply(frame)
      break
    }
    client.patches = []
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
    try await perform(Caller(file: file, line: line), server.closeSession)
    await server.shutDown()
  }

  /// Does one action: runs `work`, lets the page settle, and reports what went wrong.
  func perform(_ caller: Caller, _ work: () async throws -> Void) async throws {
    client.patches = []
    (tab.externalURL, tab.response) = (nil, nil)
    do {
      try await work()
      try await exchange()
      try await group?.exchange()
    } catch let problem as Problem {
      throw caller.failure(problem.message)
    }
    let problems = (group?.pages ?? [self]).flatMap { $0.server.takeProblems() }
    errors += problems.filter { !($0 is Diagnostic) }
    if let problem = problems.first(where: { $0 is Diagnostic || !allowsErrors }) {
      throw caller.failure(
        problem is Diagnostic
          ? "\(problem)"
          : "The page threw \(Swift.type(of: problem)): \(problem)\n"
            + "Catch it with an ErrorBoundary, or set `allowsErrors` and check `errors`.")
    }
  }

  /// Passes messages both ways until neither side has anything to say.
  func exchange() async throws {
    var isBusy = true
    var pageLoads = 0
    while isBusy {
      let events = link.take(.events)
      // One at a time, as if the visitor were slower than the server.
      for event in events {
        server.withSession { $0.receive(event) }
        await server.scheduler.settle()
      }
      await server.scheduler.settle()
      let frames = link.take(.frames)
      for frame in frames { try client.receive(frame) }
      isBusy = !events.isEmpty || !frames.isEmpty
      if !isBusy, let pageLoad = client.navigation.pageLoad.take(), followsPageLoads {
        pageLoads += 1
        guard pageLoads <= 10 else { throw Problem("\(pageLoad.url) redirects without end.") }
        try await load(pageLoad)
        isBusy = true
      }
    }
    if let violation = link.violation {
      throw Problem("The server closed the connection: \(violation.rawValue)")
    }
  }
}
