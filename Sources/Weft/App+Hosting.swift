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
}
