/// Bytes that have arrived and are not yet parsed.
///
/// Each byte is scanned once and moved a constant number of times, however the input is split.
/// An empty buffer holds no memory, which keeps idle connections cheap.
struct InputBuffer {
  private var storage: [UInt8] = []
  private var start = 0
  /// How many unread bytes are known not to be a line feed.
  private var scanned = 0

  var unread: ArraySlice<UInt8> { storage[start...] }
  var count: Int { storage.count - start }
  var isEmpty: Bool { count == 0 }

  mutating func append(_ bytes: some Collection<UInt8>) {
    if start > count {
      storage.removeFirst(start)
      start = 0
    }
    storage.append(contentsOf: bytes)
  }

  /// Removes and returns up to `limit` bytes.
  mutating func take(upTo limit: Int) -> ArraySlice<UInt8> {
    let bytes = unread.prefix(limit)
    start += bytes.count
    scanned = 0
    if isEmpty { self = InputBuffer() }
    return bytes
  }

  /// Removes a line and returns it without its CRLF, or returns `nil` until it is complete.
  ///
  /// Throws `tooLong` as soon as the line, with its ending, is sure to exceed `limit` bytes.
  mutating func takeLine(
    limit: Int, tooLong: @autoclosure () -> HTTPError
  ) throws(HTTPError) -> ArraySlice<UInt8>? {
    guard let end = unread.prefix(limit).dropFirst(scanned).firstIndex(of: .lineFeed) else {
      guard count <= limit else { throw tooLong() }
      scanned = count
      return nil
    }
    let line = take(upTo: end - start + 1).dropLast()
    // Proxies disagree on whether a bare LF ends a line, and requests get smuggled that way.
    guard line.last == .carriageReturn else {
      throw HTTPError(.badRequest, "Lines must end with CRLF.")
    }
    return line.dropLast()
  }
}
