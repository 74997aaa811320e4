extension String {
  /// What starts a formula or an error value, and the apostrophe, which a spreadsheet may swallow.
  private static let specialStarts = Set("=+-@＝＋－＠#'".unicodeScalars)
  /// The words in `1E5`, `5 pm` and `2030-01-01T08:00Z`.
  private static let wordsInValues: Set<Substring> = ["e", "a", "p", "am", "pm", "t", "z"]
  private static let months = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
  ]

  /// Whether a spreadsheet might run this as a formula, or turn it into a number or a date, as it
  /// does with `=A1`, `007`, `3/4`, `Sept 2` and `true`.
  var isReinterpretedBySpreadsheets: Bool {
    guard let first = unicodeScalars.first(where: { $0 > " " && !$0.properties.isWhitespace })
    else { return false }
    if Self.specialStarts.contains(first) { return true }

    // Most text shows by its first word that it is no value.
    let firstWord = drop { !$0.isLetter }.prefix(while: \.isLetter).lowercased()
    if firstWord == "true" || firstWord == "false" { return trimmed.count == firstWord.count }
    guard firstWord.isEmpty || Self.isPartOfValue(firstWord[...]) else { return false }
    return contains(where: \.isNumber)
      && lowercased().split { !$0.isLetter }.allSatisfy(Self.isPartOfValue)
  }

  private static func isPartOfValue(_ word: Substring) -> Bool {
    wordsInValues.contains(word) || (word.count >= 3 && months.contains { $0.hasPrefix(word) })
  }
}
