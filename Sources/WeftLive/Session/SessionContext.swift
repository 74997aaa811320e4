import WeftCore

/// What the sessions on one event loop have in common.
package final class SessionContext {
  package let scheduler: any Scheduler
  package let environment: EnvironmentValues
  let cache = RenderCache()
  /// Receives diagnostics, and errors that no boundary caught.
  let report: (any Error) -> Void
  let watcher: (any SessionWatcher)?

  package init(
    scheduler: any Scheduler, environment: EnvironmentValues, watcher: (any SessionWatcher)?,
    report: @escaping (any Error) -> Void
  ) {
    self.watcher = watcher
    self.scheduler = scheduler
    self.environment = environment
    self.report = report
  }
}

/// The way from a session to its client.
package protocol SessionLink: AnyObject {
  func send(frame: [UInt8])

  /// Ends the connection because the client broke the protocol.
  func refuse(_ violation: ProtocolViolation)
}
