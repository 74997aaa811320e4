/// What a client says about a file that it would like to send.
struct AnnouncedFile {
  /// The client's number for the file.
  let key: Int
  let name: String
  let type: String
  let size: FileSize
  let isFolder: Bool

  static func all(in values: [String]) throws(MalformedEvent) -> [Self] {
    guard values.count.isMultiple(of: 4) else { throw MalformedEvent() }
    return try stride(from: 0, to: values.count, by: 4).map { start throws(MalformedEvent) in
      let isFolder = values[start + 3] == "folder"
      guard let key = Int(values[start]), let size = isFolder ? 0 : Int(values[start + 3]),
        size >= 0
      else { throw MalformedEvent() }
      let (name, claim) = (FileName.cleaning(values[start + 1]), values[start + 2])
      let isType = (1...255).contains(claim.utf8.count) && claim.utf8.allSatisfy { 33...126 ~= $0 }
      return Self(
        key: key, name: name, type: isType ? claim.lowercased() : type(ofName: name),
        size: .bytes(size), isFolder: isFolder)
    }
  }

  static func type(ofName name: String) -> String {
    String(MediaType.ofFile(named: name).prefix { $0 != ";" })
  }
}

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
