import WeftApp
import WeftHTTP

extension ServerLimits {
  package convenience init(_ limits: Limits) {
    var request = RequestLimits()
    request.requestLineSize = limits.requestLineSize
    request.headerSize = limits.headerSize
    request.headerCount = limits.headerCount
    request.bodySize = limits.bodySize
    self.init(
      request: request, messageSize: limits.messageSize, queuedOutputSize: limits.queuedOutputSize,
      connections: limits.connections, handshakeTimeout: limits.handshakeTimeout,
      idleTimeout: limits.idleTimeout, headTimeout: limits.headerTimeout,
      bodyTimeout: limits.bodyTimeout, writeTimeout: limits.writeTimeout)
  }
}
