/// Why a file was refused or did not arrive. Switch over it to use words of your own.
@nonexhaustive
public enum UploadFailure: Error, Equatable, Sendable, CustomStringConvertible {
  /// The file is over the size limit.
  case tooLarge(limit: FileSize)
  /// There are as many files already as are allowed.
  case tooMany(limit: Int)
  /// The file has none of the accepted extensions and types.
  case wrongType(accepted: [String])
  /// A folder was dropped.
  case folder
  /// The browser could not read the file, which may have been moved or changed.
  case unreadable
  /// The connection failed, and retrying did not help.
  case interrupted
  /// The server could not write the file, as when its disk is full.
  case notStored

  /// A sentence for the visitor, in English.
  public var description: String {
    switch self {
    case .tooLarge(let limit): "This file is larger than \(limit)."
    case .tooMany(let limit): "There is room for only \(limit) \(limit == 1 ? "file" : "files")."
    case .wrongType(let accepted): "Only \(Self.kinds(accepted)) files are accepted."
    case .folder: "This is a folder. Choose the files in it instead."
    case .unreadable: "This file could not be read. Choose it again."
    case .interrupted: "The upload was interrupted. Please try again."
    case .notStored: "The server could not store this file. Please try again later."
    }
  }

  /// "image, PDF and CSV" for `image/*`, `application/pdf` and `.csv`.
  private static func kinds(_ accepted: [String]) -> String {
    let words = accepted.map { rule in
      rule.hasSuffix("/*")
        ? String(rule.dropLast(2)) : rule.split { "./".contains($0) }.last?.uppercased() ?? rule
    }
    guard let last = words.last, words.count > 1 else { return words.joined() }
    return "\(words.dropLast().joined(separator: ", ")) and \(last)"
  }
}
