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

/// The way from a session to its client.
package protocol SessionLink: AnyObject {
  /// This is false once the connection has closed.
  var isOpen: Bool { get }

  func send(frame: [UInt8])

  /// Ends the connection, and tells the client why.
  func refuse(_ violation: ProtocolViolation)
}

extension SessionLink {
  package var isOpen: Bool { true }
}

/// Follows all that one session does. A patch log is written from what it hears.
package protocol SessionObserver: AnyObject {
  /// Collects which views render, and why, if the observer wants to know.
  var trace: RenderTrace? { get }
  /// Lets the observer change the views' environment before the first render.
  func prepare(_ environment: inout EnvironmentValues)
  /// The session is about to send its first frame.
  func sessionWillConnect(_ session: Session)
  /// An event has had its turn. `path` names its handler, and is nil if none ran.
  func note(_ event: ClientMessage.Event, path: String?)
  /// A frame has been sent. This is its form for a log, which may be longer.
  func note(frame: [UInt8], sentByteCount: Int)
  /// The session has ended.
  func finish()
}
