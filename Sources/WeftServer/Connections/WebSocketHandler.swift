/// Receives what happens on a WebSocket, on the socket's loop.
package protocol WebSocketHandler: AnyObject {
  /// A whole message of valid UTF-8.
  func received(text: [UInt8])

  /// Returns whether binary messages are welcome. By default one closes the socket.
  func received(binary: [UInt8]) -> Bool

  /// Called exactly once, whatever the cause, and never from inside a method of the socket.
  func closed()
}

extension WebSocketHandler {
  package func received(binary: [UInt8]) -> Bool { false }
}
