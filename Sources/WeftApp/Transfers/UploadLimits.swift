import WeftCore
import WeftHTTP

/// What one `@Uploads` property takes.
struct UploadLimits: Equatable {
  let maxSize: FileSize
  let maxCount: Int
  /// Extensions with their dot, and media types, in lower case. Empty accepts anything.
  let accepted: [String]

  init(maxSize: FileSize, maxCount: Int, accept: [String]) {
    self.maxSize = maxSize
    self.maxCount = maxCount
    accepted = accept.flatMap { $0.lowercased().split { $0 == "," || $0.isWhitespace } }
      .map { $0.contains("/") ? String($0) : "." + $0.drop { $0 == "*" || $0 == "." } }
  }

  /// Why `file` cannot join `count` others, if it cannot.
  func refusal(of file: AnnouncedFile, joining count: Int) -> UploadFailure? {
    if file.isFolder { return .folder }
    if !accepts(file) { return .wrongType(accepted: accepted) }
    if file.size > maxSize { return .tooLarge(limit: maxSize) }
    return count < maxCount ? nil : .tooMany(limit: maxCount)
  }

  private func accepts(_ file: AnnouncedFile) -> Bool {
    // Systems disagree on types: with Excel installed, Windows calls a CSV file a spreadsheet.
    let types = [file.type, AnnouncedFile.type(ofName: file.name)]
    return accepted.isEmpty
      || accepted.contains { rule in
        if rule.hasPrefix(".") { return file.name.lowercased().hasSuffix(rule) }
        guard rule.hasSuffix("/*") else { return types.contains(rule) }
        return rule == "*/*" || types.contains { $0.hasPrefix(rule.dropLast()) }
      }
  }
}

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
