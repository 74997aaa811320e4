/// Reads a request's body, framed by a length or by chunks (RFC 9112 §6 and §7).
struct BodyDecoder {
  private enum State {
    case content(remaining: Int)
    case chunkSize
    case chunk(remaining: Int)
    case chunkEnd
    case trailers
    case complete
  }

  private static let chunkLineSize = 1024
  private static let tooLarge = HTTPError(.contentTooLarge, "The body is too large.")
  private static let malformedChunk = HTTPError(.badRequest, "A chunk is malformed.")

  private(set) var body: [UInt8] = []
  private var state: State
  /// Trailers are checked and then discarded, since merging them would let a client slip headers
  /// past a proxy.
  private var trailers = FieldSection()
  private let limits: RequestLimits

  /// Creates a decoder, and throws for any framing that two parsers could read differently.
  init(for request: Request, limits: RequestLimits) throws(HTTPError) {
    self.limits = limits
    let lengths = request.headers.values(for: "Content-Length")
    if request.headers["Transfer-Encoding"] != nil {
      guard lengths.isEmpty, request.version == .http11 else {
        throw HTTPError(.badRequest, "Transfer-Encoding needs HTTP/1.1 and no Content-Length.")
      }
      try Self.requireChunked(request.headers.list("Transfer-Encoding"))
      state = .chunkSize
    } else if let text = lengths.first {
      guard lengths.count == 1, !text.isEmpty, text.utf8.allSatisfy(\.isDigit) else {
        throw HTTPError(.badRequest, "Content-Length must be one whole number.")
      }
      guard let length = Int(text), length <= limits.bodySize else { throw Self.tooLarge }
      state = length == 0 ? .complete : .content(remaining: length)
    } else {
      state = .complete
    }
  }

  var isComplete: Bool {
    if case .complete = state { true } else { false }
  }

  /// Consumes what it can, and returns whether the body is complete.
  mutating func read(from input: inout InputBuffer) throws(HTTPError) -> Bool {
    while !input.isEmpty, let next = try step(&input) { state = next }
    return isComplete
  }

  /// Returns the next state, or `nil` if the input allows no progress.
  private mutating func step(_ input: inout InputBuffer) throws(HTTPError) -> State? {
    switch state {
    case .content(let remaining):
      let rest = copy(remaining, from: &input)
      return rest == 0 ? .complete : .content(remaining: rest)
    case .chunkSize:
      guard let line = try input.takeLine(limit: Self.chunkLineSize, tooLong: Self.malformedChunk)
      else { return nil }
      let size = try chunkSize(line)
      return size == 0 ? .trailers : .chunk(remaining: size)
    case .chunk(let remaining):
      let rest = copy(remaining, from: &input)
      return rest == 0 ? .chunkEnd : .chunk(remaining: rest)
    case .chunkEnd:
      return try input.takeLine(limit: 2, tooLong: Self.malformedChunk) == nil ? nil : .chunkSize
    case .trailers:
      return try trailers.read(from: &input, limits: limits) ? .complete : nil
    case .complete:
      return nil
    }
  }

  /// Moves up to `count` bytes into the body, and returns how many are still to come.
  private mutating func copy(_ count: Int, from input: inout InputBuffer) -> Int {
    let bytes = input.take(upTo: count)
    body += bytes
    return count - bytes.count
  }

  private func chunkSize(_ line: ArraySlice<UInt8>) throws(HTTPError) -> Int {
    let digits = line.prefix { $0.hexValue != nil }
    let extensions = line[digits.endIndex...]
    guard !digits.isEmpty, extensions.allSatisfy(\.isFieldContent),
      extensions.isEmpty || extensions.drop(while: \.isBlank).first == .ascii(";")
    else { throw Self.malformedChunk }
    guard let size = Int(String(decoding: digits, as: UTF8.self), radix: 16),
      size <= limits.bodySize - body.count
    else { throw Self.tooLarge }
    return size
  }

  private static func requireChunked(_ codings: [String]) throws(HTTPError) {
    guard codings.firstIndex(where: { $0.matchesIgnoringCase("chunked") }) == codings.count - 1
    else { throw HTTPError(.badRequest, "Transfer-Encoding must have chunked once, at its end.") }
    guard codings.count == 1 else {
      throw HTTPError(.notImplemented, "The only supported transfer coding is chunked.")
    }
  }
}
