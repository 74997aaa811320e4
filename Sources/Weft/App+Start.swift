import WeftInspector
import WeftUI

extension App {
  /// Starts the app up, and opens its store.
  func start(
    log: Log, data: DataFolder, prefix: PathPrefix, recorder: LogRecorder? = nil,
    inspector: Inspector? = nil
  ) async throws -> RunningApp {
    let givenSecret = security.trimmedSecret
    let islands = try IslandTable(of: self, secret: givenSecret)
    var environment = AppEnvironment()
    (environment.log, environment.prefix) = (log, prefix)
    try await startUp(&environment)
    try await environment.secure(self, givenSecret: givenSecret, data: data)
    let builtIn: [(any Debugger)?] = [recorder, inspector]
    return RunningApp(
      self, environment: environment, islands: islands,
      debuggers: builtIn.compactMap { $0 } + debuggers, stylesheets: [defaultStylesheet],
      hashesAssets: true,
      localRoutes: { inspector?.routes(showingStepsIn: $0) },
      log: ProblemLog(environment.log).record)
  }
}

extension PathPrefix {
  init(given text: String?) throws(UsageError) {
    guard let prefix = PathPrefix(text?.trimmedUnlessBlank ?? "") else {
      throw UsageError(
        description: "A path prefix is like /shop, with only letters, digits and -._~ between its "
          + "slashes, not \((text ?? "").debugDescription).")
    }
    self = prefix
  }
}
