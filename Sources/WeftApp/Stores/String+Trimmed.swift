extension String {
  /// The text without the white space around it, or nil if that is all of it.
  package var trimmedUnlessBlank: String? {
    guard let first = firstIndex(where: { !$0.isWhitespace }),
      let last = lastIndex(where: { !$0.isWhitespace })
    else { return nil }
    return String(self[first...last])
  }
}
