import WeftApp
import WeftHTTP

/// An app's `Limits`, with the times that no app can change.
///
/// This is a class so that every connection shares one copy.
package final class ServerLimits: Sendable {
  let app: Limits
  let request: RequestLimits
  /// For a peer to close its side after we have closed ours.
  let lingerTimeout: Duration
  /// Between pings of an idle WebSocket, and for the answer. Two of these pass before the first
  /// ping at most, which is within the 60 seconds of silence that proxies commonly allow.
  let pingInterval: Duration
  /// For responses in flight when the server stops.
  let shutdownTimeout: Duration

  package init(
    lingerTimeout: Duration = .seconds(5), pingInterval: Duration = .seconds(25),
    shutdownTimeout: Duration = .seconds(3), change: (inout Limits) -> Void = { _ in }
  ) {
    var (limits, request) = (Limits(), RequestLimits())
    change(&limits)
    (request.requestLineSize, request.bodySize) = (limits.requestLineSize, limits.bodySize)
    (request.headerSize, request.headerCount) = (limits.headerSize, limits.headerCount)
    app = limits
    self.request = request
    self.lingerTimeout = lingerTimeout
    self.pingInterval = pingInterval
    self.shutdownTimeout = shutdownTimeout
  }
}
