/// Work that an app does beside serving pages. It runs off the event loops.
public struct BackgroundTask: Sendable {
  let work: @Sendable (AppEnvironment) async throws -> Void

  /// Creates a task that is cancelled at shutdown. An error ends it and is reported.
  public init(_ work: @escaping @Sendable (AppEnvironment) async throws -> Void) {
    self.work = work
  }
}
