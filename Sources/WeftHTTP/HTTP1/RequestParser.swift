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
