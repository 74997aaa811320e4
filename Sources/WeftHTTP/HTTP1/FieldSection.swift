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
