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

/// A number of bytes, in the decimal units that file managers show: 1 MB is 1,000,000 bytes.
public struct FileSize: Hashable, Codable, Comparable, Sendable, CustomStringConvertible {
  /// The number of bytes.
  public let bytes: Int

  /// A size in bytes.
  public static func bytes(_ count: Int) -> Self { Self(bytes: count) }
  /// A size in thousands of bytes.
  public static func kilobytes(_ count: Int) -> Self { Self(bytes: count * 1000) }
  /// A size in millions of bytes.
  public static func megabytes(_ count: Int) -> Self { Self(bytes: count * 1_000_000) }
  /// A size in thousands of megabytes.
  public static func gigabytes(_ count: Int) -> Self { Self(bytes: count * 1_000_000_000) }

  /// Whether `lhs` is smaller.
  public static func < (lhs: Self, rhs: Self) -> Bool { lhs.bytes < rhs.bytes }

  /// The size with at most one decimal, such as "1.5 MB".
  public var description: String {
    guard bytes >= 1000 else { return bytes == 1 ? "1 byte" : "\(bytes) bytes" }
    var (tenths, units) = (Double(bytes) / 100, ["kB", "MB", "GB", "TB"][...])
    while tenths.rounded() >= 10_000, units.count > 1 {
      tenths /= 1000
      units = units.dropFirst()
    }
    let (whole, decimal) = Int(tenths.rounded()).quotientAndRemainder(dividingBy: 10)
    return "\(whole)\(decimal == 0 ? "" : ".\(decimal)") \(units[units.startIndex])"
  }
}
