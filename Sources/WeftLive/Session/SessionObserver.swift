import WeftCore

/// Follows all that one session does. A patch log is written from what it hears.
package protocol SessionObserver: AnyObject {
  /// Collects which views render, and why.
  var trace: RenderTrace { get }
  /// Lets the observer change the views' environment before the first render.
  func prepare(_ environment: inout EnvironmentValues)
  /// The session is about to send its first frame.
  func sessionWillConnect(_ session: Session)
  /// An event has had its turn. `path` names its handler, and is nil if none ran.
  func note(_ event: ClientMessage.Event, path: String?)
  func note(frame: [UInt8])
  /// The session has ended.
  func finish()
}
