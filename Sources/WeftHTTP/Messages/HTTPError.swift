/// An error that answers a request with a given status.
///
///     guard let order else { throw HTTPError(.notFound, "There is no such order.") }
public struct HTTPError: Error, Hashable, Codable, CustomStringConvertible {
  /// The status to answer with.
  public let status: HTTPStatus
  /// What went wrong, in words that the visitor may see.
  public let message: String

  /// Creates an error. The message defaults to the status's reason phrase.
  public init(_ status: HTTPStatus, _ message: String? = nil) {
    self.status = status
    self.message = message ?? status.reason
  }

  /// The code and the message.
  public var description: String {
    message.isEmpty ? "\(status.code)" : "\(status.code) \(message)"
  }
}
