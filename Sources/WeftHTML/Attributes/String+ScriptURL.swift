extension String {
  private static let blockedURL = "about:blank#blocked"

  /// This URL, or one that leads nowhere if this one would run as a script.
  var harmlessURL: String { utf8.count > 10 && Self.runsScript(utf8) ? Self.blockedURL : self }

  /// The same for the `values` of an SVG animation, which may be those of a link's `href`.
  var harmlessURLList: String {
    utf8.split(separator: UInt8(ascii: ";")).contains(where: Self.runsScript)
      ? Self.blockedURL : self
  }

  /// The same for a `meta` element's content, if that has the form of a refresh: `5; url=…`.
  var harmlessRefresh: String {
    var rest = utf8.drop { $0 <= 0x20 }
    func skip(_ characters: String) -> Substring.UTF8View {
      let skipped = rest.prefix { $0 <= 0x20 || characters.utf8.contains($0) }
      rest = rest[skipped.endIndex...]
      return skipped
    }
    guard !skip("0123456789.").isEmpty else { return self }
    // Without either of these it is more likely a title, such as "10 JavaScript: tips".
    let hasSeparator = !skip(";,").isEmpty
    let hasName = rest.starts(with: "url".utf8) { $0 | 0x20 == $1 }
    if hasName { rest = rest.dropFirst(3) }
    _ = skip("='\"")
    return (hasSeparator || hasName) && Self.runsScript(rest) ? Self.blockedURL : self
  }

  /// Browsers skip leading spaces and controls in a URL, and tabs and line ends anywhere in it.
  private static func runsScript(_ url: some Collection<UInt8>) -> Bool {
    url.drop { $0 <= 0x20 }.lazy.filter { $0 != 0x09 && $0 != 0x0A && $0 != 0x0D }
      .starts(with: "javascript:".utf8) { $0 | 0x20 == $1 }
  }
}
