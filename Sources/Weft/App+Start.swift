import WeftInspector

extension App {
  /// A secret that was read from a file often ends in a newline.
  private var givenSecret: String? { signingSecret?.trimmedUnlessBlank }

  /// Starts the app up, and opens its store.
  func start(
    log: Log, data: DataFolder, recorder: LogRecorder? = nil, inspector: Inspector? = nil
  ) async throws -> RunningApp {
    let islands = try IslandTable(of: self, secret: givenSecret)
    var environment = AppEnvironment()
    environment.log = log
    try await startUp(&environment)
    try await environment.secure(self, givenSecret: givenSecret, data: data)
    let builtIn: [(any Debugger)?] = [recorder, inspector]
    return RunningApp(
      self, environment: environment, islands: islands,
      debuggers: builtIn.compactMap { $0 } + debuggers, hashesAssets: true,
      localRoutes: { inspector?.routes(showingStepsIn: $0) },
      log: ProblemLog(environment.log).record)
  }
}
