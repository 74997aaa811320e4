/// A rule that the peer broke, and the close frame that answers it.
package struct WebSocketViolation: Error, Equatable {
  static let tooBig = WebSocketViolation("The message is too big.", code: CloseCode.messageTooBig)

  package let code: UInt16
  package let reason: String

  init(_ reason: String, code: UInt16 = CloseCode.protocolError) {
    self.code = code
    self.reason = reason
  }
}
