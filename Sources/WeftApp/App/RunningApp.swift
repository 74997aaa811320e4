/// An app between start-up and shutdown: what all of its event loops share.
package final class RunningApp: Sendable {
  package let app: any App
  package let environment: AppEnvironment
  package let limits: Limits
  let prefix: PathPrefix
  let router: Router
  let shell: DocumentShell
  let files: BuiltInFiles
  package let islands: IslandTable?
  let debuggers: DebuggerHub?
  /// Weft's own routes under `/_weft/`, which only local clients reach.
  let localRouter: Router

  private let log: @Sendable (any Error) -> Void

  /// Takes an app that has started up. `log` gets each diagnostic and uncaught error, on any thread.
  /// `localRoutes` is given the shell of the app's pages. `hashesAssets` is for real browsers.
  package init(
    _ app: some App, environment: AppEnvironment, islands: IslandTable? = nil,
    debuggers: [any Debugger] = [], stylesheets: [BuiltInStylesheet] = [],
    hashesAssets: Bool = false,
    localRoutes: (DocumentShell) -> RouteTable? = { _ in nil },
    log: @escaping @Sendable (any Error) -> Void
  ) {
    let head = StaticPage(app.head, in: environment.values)
    for problem in head.problems { log(problem) }
    var environment = environment
    limits = app.limits
    environment.jsonDepthLimit = limits.jsonDepth
    prefix = environment.prefix
    files = BuiltInFiles(stylesheets: stylesheets, limits: limits)
    if hashesAssets {
      environment.assetVersions = AssetVersions(
        of: app.table, and: files, under: prefix, appHead: head.body)
    }

    self.app = app
    self.log = log
    self.islands = islands
    self.environment = environment
    self.debuggers = DebuggerHub(debuggers)
    router = Router(app.table)
    shell = DocumentShell(
      language: app.language, head: head.body.innerHTML(), versions: environment.assetVersions)
    localRouter = Router(localRoutes(shell) ?? RouteTable(entries: []))
    environment.sharing?.start(on: environment.cluster, clock: environment.clock) {
      [weak self] in self?.report($0)
    }
  }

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
    environment.values.sharing?.stop()
    await debuggers?.finish()
    do { try await app.shutDown(environment) } catch { report(error) }
  }

  /// The routes that may answer `request`, best first.
  func matches(for request: Request) -> [Router.Match] {
    guard request.isReserved else { return router.matches(for: request.pathSegments) }
    // Sessions are kept from debuggers by this spelling of the prefix, so no other may mount one.
    guard request.path.hasPrefix("/_weft/"), request.isLocal else { return [] }
    return localRouter.matches(for: request.pathSegments)
  }

  func report(_ error: any Error) {
    log(error)
    if !(error is Diagnostic) { app.report(error) }
  }

  /// The answer to a request that threw. Only an `HTTPError`'s message reaches the visitor.
  func response(for error: any Error) -> Response {
    if let redirect = error as? Redirect { return redirect.response }
    if !(error is HTTPError) { report(error) }
    return errorPage(of: app, for: error as? HTTPError ?? HTTPError(.internalServerError))
  }

  private func errorPage(of app: some App, for error: HTTPError) -> Response {
    let view = app.errorPage(for: error).navigationTitle(error.status.description)
    let page = StaticPage(view, in: environment.values)
    for problem in page.problems { report(problem) }
    let document = shell.document(title: page.title, head: page.head, body: page.body.innerHTML())
    return .html(unsafe: document, status: error.status)
  }
}
