/// The way from a session to its client.
package protocol SessionLink: AnyObject {
  /// False once the connection has closed.
  var isOpen: Bool { get }

  func send(frame: [UInt8])

  /// Ends the connection, and tells the client why.
  func refuse(_ violation: ProtocolViolation)
}

extension SessionLink {
  package var isOpen: Bool { true }
}
