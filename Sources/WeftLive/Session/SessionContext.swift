import WeftCore

/// What the sessions on one event loop have in common.
package final class SessionContext {
  package let scheduler: any Scheduler
  package let environment: EnvironmentValues
  let cache = RenderCache()
  /// Receives diagnostics, and errors that no boundary caught.
  let report: (any Error) -> Void
  let meter: SessionMeter?

  package init(
    scheduler: any Scheduler, environment: EnvironmentValues, meter: SessionMeter? = nil,
    report: @escaping (any Error) -> Void
  ) {
    self.meter = meter
    self.scheduler = scheduler
    self.environment = environment.forSharing
    self.report = report
  }
}
