import WeftApp
import WeftCore

extension AppHost {
  /// Hosts `app` for as long as `serve` takes, with its uploads in this machine's temporary folder.
  package nonisolated(nonsending) static func run(
    _ app: RunningApp, on schedulers: [any Scheduler],
    serve: nonisolated(nonsending) (AppHost) async throws -> Void
  ) async throws {
    let disk = Disk()
    let host = AppHost(app, on: schedulers, files: disk)
    var outcome = Result<Void, any Error>.success(())
    await app.run {
      do { try await serve(host) } catch { outcome = .failure(error) }
      await host.stop()
      await offload(disk.close)
    }
    try outcome.get()
  }
}
