extension String {
  /// Without spaces at the ends, and with single spaces inside, as a browser shows text.
  package var squeezed: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
