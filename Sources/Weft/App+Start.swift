import WeftInspector
import WeftLibC

extension App {
  /// Runs the app inside another server, for as long as `serve` takes.
  ///
  /// It starts up, runs its background tasks and saves its pages as it does under `main()`. No
  /// flags are read. Pages are dealt to `schedulers`, which must outlast this call.
  public nonisolated(nonsending) func host(
    on schedulers: [any Scheduler], dataFolder: String? = nil, pathPrefix: String? = nil,
    serve: nonisolated(nonsending) (AppHost) async throws -> Void
  ) async throws {
    guard !schedulers.isEmpty else {
      throw UsageError(description: "An app needs at least one scheduler to be hosted on.")
    }
    let running = try await start(
      log: LogFormat.text.log(from: .info), data: DataFolder(given: dataFolder, for: Self.self),
      prefix: PathPrefix(given: pathPrefix))
    try await AppHost.run(running, on: schedulers, serve: serve)
  }

  /// Starts the app up, and opens its store.
  func start(
    log: Log, data: DataFolder, prefix: PathPrefix, recorder: LogRecorder? = nil,
    failures: FailureRecorder? = nil,
    inspector: Inspector? = nil, memoryLimit: Int? = nil
  ) async throws -> RunningApp {
    let givenSecret = security.trimmedSecret
    let islands = try IslandTable(of: self, settings: security, secret: givenSecret)
    var environment = AppEnvironment()
    environment.log = log
    environment.prefix = prefix
    environment.memoryLimit = memoryLimit
    environment.isInDevelopment = getenv(AppEnvironment.developmentVariable) != nil
    try await startUp(&environment)
    let secret = try await environment.sealSessionStore(
      secret: givenSecret, earlier: security.trimmedEarlierSecrets, data: data)
    let builtIn: [(any Debugger)?] = [recorder, inspector]
    return try RunningApp(
      self, environment: environment, secret: secret, islands: islands,
      debuggers: builtIn.compactMap { $0 } + debuggers,
      stylesheets: BuiltInStylesheet.ui + [chartsStylesheet], hashesAssets: true,
      localRoutes: { inspector?.routes(showingStepsIn: $0) },
      failures: failures.map { recorder in { @Sendable failure in recorder.record(failure) } },
      log: environment.log.problemWriter())
  }
}

extension Log {
  /// Returns a function that writes an app's diagnostics and uncaught errors to this log.
  fileprivate func problemWriter() -> @Sendable (any Error) -> Void {
    let repeats = RepeatFilter(clock: .system)
    return { problem in
      guard let diagnostic = problem as? Diagnostic else {
        return error("\(type(of: problem)): \(problem)")
      }
      // Every visitor meets the same mistake, so it is written only the first time.
      if repeats.isNew(diagnostic.identity, for: .seconds(Int32.max)) {
        warning(diagnostic.description)
      }
    }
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
