import Foundation

// What people type and paste, tidied for storing.
extension String {
  /// Without white space at either end.
  var trimmed: String {
    guard let last = lastIndex(where: { !$0.isWhitespace }) else { return "" }
    return String(self[...last].drop(while: \.isWhitespace))
  }

  /// With one space for each run of white space.
  var oneLine: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

  /// Trimmed, and with `\n` for every kind of line end.
  var paragraphs: String { String(trimmed.map { $0.isNewline ? "\n" : $0 }) }

  /// In lower case and in plain Latin letters, so that `strasse` finds `Straße` and `lodz` finds `Łódź`.
  var searchText: String {
    guard utf8.contains(where: { $0 > 127 }) else { return lowercased() }
    let latin = NSString(string: self).applyingTransform(.init("Latin-ASCII"), reverse: false)
    return (latin ?? self).lowercased()
  }
}
