import WeftFoundation

/// A response as it goes on the wire (RFC 9112 §4 to §6).
package struct EncodedResponse: Sendable {
  /// The answer to ``RequestParser/Event/expectsContinue``.
  package static let continueBytes = Array("HTTP/1.1 100 Continue\r\n\r\n".utf8)

  /// Only the encoder writes these, so that no handler can break a connection's framing.
  private static let framingFields = ["Content-Length", "Transfer-Encoding", "Connection"]

  /// The head, and the body unless it is in `file`.
  package let bytes: [UInt8]
  /// What to send after `bytes`.
  package let file: FileRegion?
  /// What writes the rest. Its pieces go through ``encode(piece:)``, and an empty one ends them.
  package let stream: Response.Stream?
  private let isChunked: Bool
  /// Whether the connection must close once the response is sent.
  package let closesConnection: Bool

  /// Encodes the answer to `request`, which is `nil` if it could not be parsed.
  package init(_ response: Response, to request: Request?, date: Date = Date()) {
    isChunked = response.stream != nil && request?.version == .http11
    // Without chunks, only the end of the connection can show where a stream ends.
    closesConnection =
      response.status != .switchingProtocols
      && (request?.keepsAlive != true || response.stream != nil && !isChunked
        || response.headers.list("Connection", contains: "close"))

    var head = "HTTP/1.1 \(response.status.code) \(response.status.reason)\r\n"
    for field in response.headers.fields
    where !Self.framingFields.contains(where: field.name.matchesIgnoringCase) {
      head += "\(field.name): \(field.value)\r\n"
    }
    if response.headers["Date"] == nil { head += "Date: \(date.httpFormatted)\r\n" }
    if response.status.allowsBody, isChunked {
      head += "Transfer-Encoding: chunked\r\n"
    } else if response.status.allowsBody, response.stream == nil {
      head += "Content-Length: \(response.file?.range.count ?? response.body.count)\r\n"
    }
    if closesConnection {
      head += "Connection: close\r\n"
    } else if response.headers["Upgrade"] != nil {
      head += "Connection: Upgrade\r\n"
    } else if request?.version == .http10 {
      head += "Connection: keep-alive\r\n"
    }
    head += "\r\n"

    let sendsBody = response.status.allowsBody && request?.method != .head
    bytes = Array(head.utf8) + (sendsBody ? response.body : [])
    file = sendsBody ? response.file : nil
    stream = sendsBody ? response.stream : nil
  }

  package func encode(piece: [UInt8]) -> [UInt8] {
    isChunked ? Array("\(String(piece.count, radix: 16))\r\n".utf8) + piece + "\r\n".utf8 : piece
  }
}
