struct ChatMessage: Codable, Equatable, Identifiable {
  static let longestText = 500
  static let longestName = 24

  let id: String
  let time: Duration
  let author: String
  let text: String

  /// Returns nil for a blank message.
  init?(_ text: String, from author: String, at time: Duration) {
    self.text = text.tidied(limit: Self.longestText)
    guard !self.text.isEmpty else { return nil }
    self.author = Self.author(named: author)
    self.time = time
    id = String(UInt64.random(in: 0...UInt64.max), radix: 36)
  }

  static func author(named name: String) -> String {
    let name = name.tidied(limit: longestName)
    return name.isEmpty ? "Guest" : name
  }
}

extension String {
  /// The limit counts scalars, since one character can hold any number of them.
  fileprivate func tidied(limit: Int) -> String {
    let words = split(whereSeparator: \.isWhitespace).joined(separator: " ")
    return String(UnicodeScalarView(words.unicodeScalars.prefix(limit)))
  }
}
