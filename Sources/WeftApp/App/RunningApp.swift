import WeftCore
import WeftHTML
import WeftHTTP

/// An app between start-up and shutdown: what all of its event loops share.
package final class RunningApp: Sendable {
  let app: any App
  let environment: AppEnvironment
  let router: Router
  let shell: DocumentShell

  private let backgroundTasks: [Task<Void, Never>]
  private let log: @Sendable (any Error) -> Void

  /// Starts `app`. `log` receives every diagnostic and uncaught error, from any thread.
  package init(_ app: some App, log: @escaping @Sendable (any Error) -> Void) async throws {
    var environment = AppEnvironment()
    try await app.startUp(&environment)
    let head = StaticPage(app.head, in: environment.values)
    for problem in head.problems { log(problem) }

    self.app = app
    self.log = log
    self.environment = environment
    router = Router(app.table)
    shell = DocumentShell(language: app.language, head: head.body.innerHTML())
    backgroundTasks = app.backgroundTasks.map { [environment] task in
      Task.detached {
        do {
          try await task.work(environment)
        } catch is CancellationError where Task.isCancelled {
          // This is how a background task is meant to end.
        } catch {
          log(error)
          app.report(error)
        }
      }
    }
  }

  package func shutDown() async {
    for task in backgroundTasks { task.cancel() }
    for task in backgroundTasks { await task.value }
    await app.shutDown(environment)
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
    return .html(document, status: error.status)
  }
}
