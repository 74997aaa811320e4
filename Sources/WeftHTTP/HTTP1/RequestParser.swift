/// Turns the bytes of a connection into requests, strictly by RFC 9112.
///
/// Call ``append(_:)`` with whatever arrives, then ``next()`` until it returns `nil`. After an
/// error the start of the next request is unknown: send the error's status and close.
package struct RequestParser: Sendable {
  package enum Event: Sendable {
    /// The client is waiting for `100 Continue` before it sends the body.
    case expectsContinue
    case request(Request)
  }

  /// How much of the next request has arrived.
  package enum Progress: Equatable, Sendable {
    case nothing
    case partOfHead
    case partOfBody(byteCount: Int)
  }

  private let limits: RequestLimits
  private var input = InputBuffer()

  // These fill in order as a request arrives. They are not an enum's payloads, which would be
  // copied on every change.
  private var line: RequestLine?
  private var fields = FieldSection()
  private var pending: (request: Request, decoder: BodyDecoder)?

  package init(limits: RequestLimits = RequestLimits()) {
    self.limits = limits
  }

  package var progress: Progress {
    if let pending { return .partOfBody(byteCount: pending.decoder.body.count) }
    return line == nil && input.isEmpty ? .nothing : .partOfHead
  }

  /// The request whose body is arriving, without that body.
  package var pendingHead: Request? { pending?.request }

  package mutating func append(_ bytes: some Collection<UInt8>) {
    input.append(bytes)
  }

  /// Returns the next event, or `nil` if that takes more input.
  package mutating func next() throws(HTTPError) -> Event? {
    if pending == nil {
      guard let request = try readHead() else { return nil }
      let decoder = try BodyDecoder(for: request, limits: limits)
      pending = (request, decoder)
      if try Self.expectsContinue(request), !decoder.isComplete { return .expectsContinue }
    }
    guard try pending?.decoder.read(from: &input) == true, var complete = pending.take() else {
      return nil
    }
    complete.request.body = complete.decoder.body
    return .request(complete.request)
  }

  /// Removes the bytes after the last request, for the protocol that the connection switches to.
  package mutating func takeUnread() -> [UInt8] {
    Array(input.take(upTo: input.count))
  }

  private mutating func readHead() throws(HTTPError) -> Request? {
    while line == nil {
      guard
        let text = try input.takeLine(
          limit: limits.requestLineSize, tooLong: HTTPError(.uriTooLong))
      else { return nil }
      // Some clients follow a body with an empty line (RFC 9112 §2.2).
      if !text.isEmpty { line = try RequestLine(text) }
    }
    guard try fields.read(from: &input, limits: limits) else { return nil }
    defer { fields = FieldSection() }
    return try line.take()?.request(headers: fields.headers)
  }

  private static func expectsContinue(_ request: Request) throws(HTTPError) -> Bool {
    let expectations = request.headers.list("Expect")
    guard expectations.allSatisfy({ $0.matchesIgnoringCase("100-continue") }) else {
      throw HTTPError(.expectationFailed, "The only supported expectation is 100-continue.")
    }
    return !expectations.isEmpty && request.version == .http11
  }
}

/// How large a request may be. Sizes are in bytes.
package struct RequestLimits: Sendable {
  /// The size of the request line. A longer one gets a 414.
  package var requestLineSize = 16 << 10
  /// The size of all header fields together, and likewise of all trailer fields. More gets a 431.
  package var headerSize = 64 << 10
  /// The number of header fields, and likewise of trailer fields. More gets a 431.
  package var headerCount = 128
  /// The size of the body. A larger one gets a 413.
  package var bodySize = 8 << 20

  package init() {}
}

/// Reads header or trailer fields, up to the empty line that ends them (RFC 9112 §5).
struct FieldSection {
  private(set) var headers: HTTPHeaders = [:]
  private var size = 0

  /// Consumes what it can, and returns whether the section is complete.
  mutating func read(
    from input: inout InputBuffer, limits: RequestLimits
  ) throws(HTTPError) -> Bool {
    let tooLarge = HTTPError(.headerFieldsTooLarge, "The headers are too large.")
    while let line = try input.takeLine(limit: limits.headerSize - size, tooLong: tooLarge) {
      if line.isEmpty { return true }
      guard headers.fields.count < limits.headerCount else { throw tooLarge }
      size += line.count + "\r\n".utf8.count

      // A token has no blanks, so this also refuses folded lines and a space before the colon.
      let (name, value) = line.cut(at: ":")
      guard name.isToken, let value, value.allSatisfy(\.isFieldContent) else {
        throw HTTPError(.badRequest, "A header is malformed.")
      }
      headers.append(String(decoding: name, as: UTF8.self), value.trimmedText)
    }
    return false
  }
}
