extension String {
  /// Without spaces at the ends, and with single spaces inside, as a browser shows text.
  package var squeezed: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

  /// The text without the white space around it, or nil if that is all of it.
  package var trimmedUnlessBlank: String? {
    lastIndex { !$0.isWhitespace }.map { String(self[...$0].drop(while: \.isWhitespace)) }
  }

  var trimmed: String { trimmedUnlessBlank ?? "" }
}
