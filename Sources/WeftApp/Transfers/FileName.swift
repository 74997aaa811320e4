/// Makes any text fit to show, and to save, as the name of a file.
enum FileName {
  private static let longest = 255

  /// The last component of `text` as a path, without characters that could disguise it.
  static func cleaning(_ text: String) -> String {
    let scalars = text.unicodeScalars.split { $0 == "/" || $0 == "\\" }.last.map(Array.init) ?? []
    var kept = scalars.filter {
      $0.properties.generalCategory != .control && !$0.properties.isBidiControl
    }.suffix(longest)
    // The start gives way, since the end tells the type.
    while kept.reduce(0, { $0 + $1.utf8.count }) > longest { kept.removeFirst() }
    let name = String(String.UnicodeScalarView(kept))
    return name.allSatisfy { $0 == "." || $0.isWhitespace } ? "file" : name
  }
}
