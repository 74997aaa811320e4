/// Why a WebSocket closes (RFC 6455 §7.4).
package enum CloseCode {
  package static let goingAway: UInt16 = 1001
  static let protocolError: UInt16 = 1002
  package static let unsupportedData: UInt16 = 1003
  static let invalidPayload: UInt16 = 1007
  package static let policyViolation: UInt16 = 1008
  package static let messageTooBig: UInt16 = 1009
  package static let internalError: UInt16 = 1011

  /// Whether `code` may appear in a frame. The others are reserved or unassigned.
  static func isValid(_ code: UInt16) -> Bool {
    switch code {
    case 1000...1003, 1007...1014, 3000...4999: true
    default: false
    }
  }
}
