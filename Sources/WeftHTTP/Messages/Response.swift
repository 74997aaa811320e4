/// An HTTP response. The server adds `Content-Length`, `Connection` and `Date`.
public struct Response: Sendable {
  /// The status.
  public var status: HTTPStatus
  /// The header fields.
  public var headers: HTTPHeaders
  /// The body.
  public var body: [UInt8] {
    didSet {
      file = nil
      stream = nil
    }
  }

  /// Content to stream in place of `body`.
  package private(set) var file: FileRegion?

  package typealias Stream = @Sendable (ResponseWriter) async throws -> Void

  /// Writes the content in place of `body`.
  package var stream: Stream?

  /// A message for the next page, which the layer above seals in a cookie.
  package var flash: String?

  /// Creates a response from its parts.
  public init(status: HTTPStatus = .ok, headers: HTTPHeaders = [:], body: [UInt8] = []) {
    self.status = status
    self.headers = headers
    self.body = body
  }

  package init(status: HTTPStatus = .ok, headers: HTTPHeaders = [:], file: FileRegion) {
    self.init(status: status, headers: headers)
    self.file = file
  }

  /// Creates a response whose body is sent as `write` produces it, so that it is never all in memory.
  ///
  /// `write` runs once the head has been sent. If it throws, the connection is cut, and the client
  /// can tell that the body is incomplete.
  public init(
    status: HTTPStatus = .ok, headers: HTTPHeaders = [:],
    streaming write: @escaping @Sendable (ResponseWriter) async throws -> Void
  ) {
    self.init(status: status, headers: headers)
    stream = write
  }

  /// A plain text response.
  public static func text(_ text: String, status: HTTPStatus = .ok) -> Response {
    Response(
      status: status, headers: ["Content-Type": "text/plain; charset=utf-8"],
      body: Array(text.utf8))
  }

  /// An HTML response. The markup is sent as it is, so render any visitor's text with a view.
  public static func html(unsafe markup: String, status: HTTPStatus = .ok) -> Response {
    Response(
      status: status, headers: ["Content-Type": "text/html; charset=utf-8"],
      body: Array(markup.utf8))
  }

  /// A redirect. Characters that a URL cannot hold are percent-encoded; escapes are kept.
  ///
  /// A URL that is a script or a document in itself, such as `javascript:`, gives way to `/`.
  package static func redirect(to location: String, status: HTTPStatus = .seeOther) -> Response {
    let url = location.asURL
    return Response(status: status, headers: ["Location": url.isInlineURL ? "/" : url])
  }
}

/// Sends the body of a streamed ``Response``, piece by piece.
public struct ResponseWriter: Sendable {
  private let send: @Sendable ([UInt8]) async throws -> Void

  package init(send: @escaping @Sendable ([UInt8]) async throws -> Void) {
    self.send = send
  }

  /// Sends bytes, and waits while the client is behind.
  ///
  /// - Throws: `CancellationError` if the client has gone.
  public func write(_ bytes: some Sequence<UInt8>) async throws {
    let piece = Array(bytes)
    if !piece.isEmpty { try await send(piece) }
  }

  /// Sends text, as UTF-8.
  public func write(_ text: String) async throws {
    try await write(text.utf8)
  }
}

/// Part of an open file, which a connection sends piece by piece.
package struct FileRegion: Sendable {
  /// The offsets of the bytes to send.
  package var range: Range<Int>
  /// Reads exactly the given bytes, or returns `nil` if the file no longer has them. It blocks.
  package let read: @Sendable (Range<Int>) -> [UInt8]?

  package init(range: Range<Int>, read: @escaping @Sendable (Range<Int>) -> [UInt8]?) {
    self.range = range
    self.read = read
  }
}
