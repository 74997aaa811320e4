import WeftHTTP

/// What an ``HTTPServer`` serves. Every method is called on the loop of the connection concerned.
package protocol ServerDelegate: Sendable {
  /// Answers a request, in a task that prefers `loop`. The server sends the response as it is,
  /// apart from leaving out the body for HEAD.
  func respond(to request: Request, on loop: EventLoop) async -> Response

  /// Whether the request must be a WebSocket handshake, and gets a 4xx if it is not.
  func isWebSocketRoute(_ request: Request) -> Bool

  /// The answer to a well-formed handshake that is not welcome, or `nil` to accept it.
  func refusal(ofUpgrade request: Request) -> Response?

  /// The place to set the socket's handler. No message is delivered before this returns.
  func opened(_ socket: WebSocketConnection, request: Request)
}
