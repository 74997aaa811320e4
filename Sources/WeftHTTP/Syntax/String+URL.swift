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
