/// An app's `Limits`, with the times that no app can change.
///
/// This is a class so that every connection shares one copy.
package final class ServerLimits: Sendable {
  let app: Limits
  let request: RequestLimits
  /// How long a peer has to close its side after the server has closed its own.
  let lingerTimeout: Duration
  /// The time between pings of an idle WebSocket, and the time allowed for the answer. The first
  /// ping goes out within two intervals, and so within the 60 seconds of silence that proxies
  /// commonly allow.
  let pingInterval: Duration
  /// The bytes of request bodies that the server's connections hold together.
  let bufferedByteCount = Locked(0)

  package init(
    lingerTimeout: Duration = .seconds(5), pingInterval: Duration = .seconds(25),
    change: (inout Limits) -> Void = { _ in }
  ) {
    var limits = Limits()
    var request = RequestLimits()
    change(&limits)
    request.requestLineSize = limits.requestLineSize
    request.bodySize = limits.bodySize
    request.headerSize = limits.headerSize
    request.headerCount = limits.headerCount
    app = limits
    self.request = request
    self.lingerTimeout = lingerTimeout
    self.pingInterval = pingInterval
  }
}
