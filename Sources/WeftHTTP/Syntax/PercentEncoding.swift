/// The `%XX` escapes of URLs, for which FoundationEssentials has no public function.
package enum PercentEncoding {
  /// Returns `nil` for a broken escape or invalid UTF-8.
  static func decodeStrictly(_ encoded: some Collection<UInt8>) -> String? {
    let (bytes, hasBrokenEscape) = decode(encoded)
    return hasBrokenEscape ? nil : String(validating: bytes, as: UTF8.self)
  }

  /// Decodes a path segment strictly. It also returns `nil` for a NUL, which would cut a C string
  /// short.
  package static func decodePathSegment(_ encoded: some Collection<UInt8>) -> String? {
    decodeStrictly(encoded).flatMap { $0.utf8.contains(0) ? nil : $0 }
  }

  /// Decodes a query's name or value as browsers do: `+` is a space, and a stray `%` is itself.
  static func decodeFormComponent(_ encoded: some Collection<UInt8>) -> String {
    String(decoding: decode(encoded.map { $0 == .ascii("+") ? .space : $0 }).bytes, as: UTF8.self)
  }

  /// Escapes what cannot be in a URL, leaving its delimiters and existing escapes alone.
  static func encodeURL(_ url: String) -> String {
    var encoded = ""
    var rest = url.utf8[...]
    while let byte = rest.popFirst() {
      let beginsEscape = byte == .ascii("%") && hexPair(atStartOf: rest) != nil
      if byte.isAlphanumeric || beginsEscape || "-._~:/?#[]@!$&'()*+,;=".utf8.contains(byte) {
        encoded.unicodeScalars.append(Unicode.Scalar(byte))
      } else {
        encoded += "%" + byte.hexDigits.uppercased()
      }
    }
    return encoded
  }

  private static func decode(
    _ encoded: some Collection<UInt8>
  ) -> (bytes: [UInt8], hasBrokenEscape: Bool) {
    var bytes: [UInt8] = []
    var hasBrokenEscape = false
    var rest = encoded[...]
    while let byte = rest.popFirst() {
      if byte == .ascii("%"), let escaped = hexPair(atStartOf: rest) {
        bytes.append(escaped)
        rest = rest.dropFirst(2)
      } else {
        bytes.append(byte)
        hasBrokenEscape = hasBrokenEscape || byte == .ascii("%")
      }
    }
    return (bytes, hasBrokenEscape)
  }

  private static func hexPair(atStartOf bytes: some Collection<UInt8>) -> UInt8? {
    guard let high = bytes.first?.hexValue, let low = bytes.dropFirst().first?.hexValue else {
      return nil
    }
    return high << 4 | low
  }
}

extension String {
  /// A host and a port as a URL has them. An IPv6 address gets brackets, unless it has them.
  package init(host: String, port: Int) {
    self = host.contains(":") && !host.hasPrefix("[") ? "[\(host)]:\(port)" : "\(host):\(port)"
  }

  /// The text with all but the unreserved characters of RFC 3986 percent-encoded.
  var escapedForURL: String {
    utf8.reduce(into: "") { text, byte in
      if byte.isAlphanumeric || "-._~".utf8.contains(byte) {
        text.unicodeScalars.append(Unicode.Scalar(byte))
      } else {
        text += "%" + byte.hexDigits.uppercased()
      }
    }
  }

  /// The text as a URL: what one cannot hold is escaped, and delimiters and escapes stay.
  package var asURL: String { PercentEncoding.encodeURL(self) }

  /// Whether this result of ``asURL`` holds its own content, instead of naming a place.
  package var isInlineURL: Bool {
    let start = prefix(11).lowercased()
    return ["javascript:", "vbscript:", "data:"].contains(where: start.hasPrefix)
  }
}
