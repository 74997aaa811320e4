/// An app between start-up and shutdown: what all of its event loops share.
package final class RunningApp: Sendable {
  /// What a test puts in place of the process around an app.
  package struct Harness: @unchecked Sendable {
    /// The clock for Weft's own timers, such as those of saving and parking.
    let clock: EnvironmentClock
    /// Watches the tabs in place of the app's debuggers. With one, every page gets a client.
    let watcher: (any SessionWatcher)?
    /// Tells the apps that a test deploys one after another apart.
    let build: Int
    let reportSavingProblem: @Sendable (SavingProblem) -> Void

    package init(
      clock: EnvironmentClock, build: Int = 0, watcher: (any SessionWatcher)? = nil,
      reportSavingProblem: @escaping @Sendable (SavingProblem) -> Void = { _ in }
    ) {
      self.clock = clock
      self.build = build
      self.watcher = watcher
      self.reportSavingProblem = reportSavingProblem
    }
  }

  package let app: any App
  package let environment: AppEnvironment
  package let limits: Limits
  package let gatekeeper: Gatekeeper
  let prefix: PathPrefix
  let shell: DocumentShell
  /// Whether a page may be in another language than English.
  let isTranslated: Bool
  let files: BuiltInFiles
  let islands: IslandTable?
  let debuggers: DebuggerHub?
  /// Takes the failures of tabs. Without it, tabs keep no trail.
  private let failures: TabFailure.Sink?
  /// Where tabs are saved, or nil if the app has no store.
  let archive: Archive?
  let harness: Harness?
  /// Takes each diagnostic and uncaught error, on any thread.
  let report: @Sendable (any Error) -> Void
  package let caretaker: Caretaker
  /// This is nil in a test, whose process is not the app's.
  let memory: MemoryBudget?
  private let router: Router

  /// Takes an app that has started up. `log` gets each diagnostic and uncaught error, on any thread.
  /// `localRoutes` is given the shell of the app's pages. `hashesAssets` is for real browsers.
  package init(
    _ app: some App, environment: AppEnvironment,
    secret: String = SecureRandom.token() + SecureRandom.token(), islands: IslandTable? = nil,
    debuggers: [any Debugger] = [], stylesheets: [BuiltInStylesheet] = [],
    hashesAssets: Bool = false, localRoutes: (DocumentShell) -> RouteTable? = { _ in nil },
    harness: Harness? = nil, failures: TabFailure.Sink? = nil,
    log: @escaping @Sendable (any Error) -> Void
  ) throws(SetupError) {
    let head = StaticPage(app.head, in: environment.values)
    for problem in head.problems { log(problem) }
    var environment = environment
    limits = app.limits
    environment.jsonDepthLimit = limits.jsonDepth
    environment.appLanguage = app.language
    isTranslated = environment.stringCatalog != nil || app.language != "en"
    prefix = environment.prefix
    files = BuiltInFiles(stylesheets: stylesheets, limits: limits)
    if hashesAssets {
      environment.assetVersions = AssetVersions(
        of: app.table, and: files, under: prefix, appHead: head.body)
    }
    self.app = app
    self.islands = islands
    self.environment = environment
    self.debuggers = DebuggerHub(debuggers)
    self.harness = harness
    self.failures = failures
    report = { error in
      log(error)
      guard !(error is Diagnostic) else { return }
      if !(error is SavingProblem), let domain = Domain.current {
        domain.journal?.noteError(error, during: domain.activity)
      }
      app.report(error)
    }
    let memoryLimit = environment.memoryLimit ?? MemoryUse.defaultLimit
    caretaker = Caretaker(
      log: environment.log.withoutRepeats(), blockingTime: limits.blockingTime,
      leakBudget: memoryLimit / 4, replace: harness == nil ? nil : { @Sendable _ in },
      report: report)
    memory = harness == nil ? MemoryBudget(limit: memoryLimit, caretaker: caretaker) : nil
    archive = Archive(
      for: environment, clock: harness?.clock ?? .system, build: harness?.build ?? programBuild,
      sizeLimits: (limits.savedTabSize, limits.savedBrowserSize),
      report: harness?.reportSavingProblem ?? report)
    gatekeeper = try Gatekeeper(
      app.security, secret: secret, environment: environment, store: archive?.store)
    shell = DocumentShell(
      language: app.language, head: head.body.innerHTML(), versions: environment.assetVersions)
    let table = app.table
    try table.checkGuards()
    router = Router(
      table, local: localRoutes(shell), policy: gatekeeper.policy,
      isForgery: gatekeeper.isForgery)
    environment.sharing?.start(
      on: environment.cluster, secrets: [secret] + app.security.trimmedEarlierSecrets,
      clock: environment.clock, caretaker: caretaker, report: report)
  }

  package var recordStore: RecordStore? { archive?.store }

  /// The clock for Weft's own timers, which an app cannot replace.
  var clock: EnvironmentClock { harness?.clock ?? .system }

  /// Runs the background tasks for as long as `serve` takes, and then shuts the app down.
  package nonisolated(nonsending) func run(_ serve: nonisolated(nonsending) () async -> Void) async
  {
    await withDiscardingTaskGroup { group in
      for task in app.backgroundTasks {
        group.addTask { [self] in
          do {
            try await task.work(environment)
          } catch is CancellationError where Task.isCancelled {
            // This is how a background task is meant to end.
          } catch {
            report(error)
          }
        }
      }
      await serve()
      group.cancelAll()
    }
    await shutDown()
  }

  package func shutDown() async {
    environment.sharing?.stop()
    await debuggers?.finish()
    do { try await app.shutDown(environment) } catch { report(error) }
    await environment.closeStore()
  }

  /// What watches the tabs that go live, if anything does.
  var watcher: (any SessionWatcher)? { harness?.watcher ?? debuggers }

  /// Whether tabs have journals and taps.
  var recordsTabs: Bool { failures != nil || watcher != nil }

  /// Gives a domain that is about to load a page its journal, if tabs are recorded.
  func startJournal(in domain: Domain, at url: String, for session: CookieSession?) {
    // Weft's own pages, such as the inspector, would otherwise watch themselves without end.
    guard recordsTabs, domain.witness == nil, !url.hasPrefix("/_weft/") else { return }
    domain.witness = TabJournal(
      url: url, user: session?.storedSignIn?.user, in: environment, caretaker: caretaker,
      sink: failures)
  }

  /// Runs the route for a request that the gatekeeper has identified.
  func answer(_ request: Request, for purpose: Router.Purpose) async throws -> Router.Answer {
    if purpose == .guards, recordsTabs, !TabJournal.isCheckingGuards {
      return try await TabJournal.$isCheckingGuards.withValue(true) {
        try await answer(request, for: purpose)
      }
    }
    var request = request
    request.context = request.context ?? environment
    if let answer = try await router.answer(request, for: purpose) { return answer }
    guard purpose == .httpRequest else { throw HTTPError(.notFound) }
    // Browsers ask for this unprompted, and log a 404 as an error.
    if request.path == "/favicon.ico" { return .init(response: Response(status: .noContent)) }
    let methods = router.methods(for: request)
    if methods.isEmpty || methods.contains(where: { $0.answers(request.method) }) {
      throw HTTPError(.notFound)
    }
    var response = response(for: HTTPError(.methodNotAllowed))
    let names = Set(methods.flatMap { $0 == .get ? ["GET", "HEAD"] : [$0.name] })
    response.headers.append("Allow", names.sorted().joined(separator: ", "))
    return .init(response: response)
  }

  /// Whether a request is for a page, which a tab will be made for.
  func isPage(_ request: Request) -> Bool {
    !request.isReserved && router.isPage(request)
  }

  func hasRoute(for request: Request) -> Bool {
    router.hasRoute(for: request)
  }

  /// Returns the answer to a request that threw. Only an `HTTPError`'s message reaches the visitor.
  func response(for error: any Error, to request: Request? = nil) -> Response {
    if let redirect = error as? Redirect { return redirect.response }
    if !(error is HTTPError || error is CancellationError && Task.isCancelled) { report(error) }
    return errorPage(
      of: app, for: error as? HTTPError ?? HTTPError(.internalServerError), to: request)
  }

  private func errorPage(of app: some App, for error: HTTPError, to request: Request?) -> Response {
    let view = app.errorPage(for: error).navigationTitle(error.status.description)
    var values = environment.values
    if let catalog = values.stringCatalog,
      let locale = request.flatMap({ Region(of: $0).locale(for: catalog) })
    {
      values.locale = locale
    }
    let page = StaticPage(view, in: values)
    for problem in page.problems { report(problem) }
    let document = shell.translated(into: values.language).document(
      title: page.title, head: page.head, body: page.body.innerHTML())
    return .html(unsafe: document, status: error.status)
  }
}
