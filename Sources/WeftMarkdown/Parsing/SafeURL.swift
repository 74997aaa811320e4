/// An address from a text that a page may link to. It is relative, or has a harmless scheme.
struct SafeURL {
  private static let schemes: Set = ["http", "https", "mailto", "tel"]
  private static let longest = 4096
  private static let plainPunctuation = Set("-_.~!*'(),%#@?=;:/+&$".utf8)

  /// The address with spaces, controls and backslashes percent-encoded. A browser would drop or
  /// rewrite those, and so find another scheme or host than the one that was checked.
  let text: String
  /// The scheme in lower case, if the address has one.
  let scheme: String?

  /// Whether the address stays on the page's own site.
  var isLocal: Bool { scheme == nil && !text.hasPrefix("//") }

  /// Fails for an address that is not safe, or that is too long to be meant.
  init?(_ address: String) {
    guard address.utf8.count <= Self.longest else { return nil }
    var encoded = ""
    for byte in address.utf8 {
      let character = Character(Unicode.Scalar(byte))
      if byte < 0x80 && (character.isLetter || character.isNumber)
        || Self.plainPunctuation.contains(byte)
      {
        encoded.append(character)
      } else {
        encoded += (byte < 0x10 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
      }
    }
    let start = encoded.prefix { !"/?#".contains($0) }
    text = encoded
    scheme = start.firstIndex(of: ":").map { start[..<$0].lowercased() }
    if let scheme, !Self.schemes.contains(scheme) { return nil }
  }
}
