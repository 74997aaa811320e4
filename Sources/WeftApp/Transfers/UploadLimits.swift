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
