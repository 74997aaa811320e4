/// Why the server will not go on with a client. It ends the connection.
package enum ProtocolViolation: String, Error {
  case malformedMessage = "The message is not valid."
  case malformedEvent = "The event's values do not fit its type."
  case outOfOrder = "The message is out of order."
  case unsupportedVersion = "The protocol version is not supported."
  case outdatedScript = "The script is not this server's."
  case tooFast = "Too many messages came at once."
  case stopping = "The server is stopping."
  case accessInDoubt = "The visitor has to be identified again."
  case superseded = "The page has a newer connection."
}
