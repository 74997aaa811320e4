/// A file that a visitor has chosen, and how far it has come. ``Uploads`` lists them.
public struct Upload: Identifiable {
  /// The stages of an upload.
  public enum State: Equatable, Sendable {
    /// Bytes are on their way, or waiting for their turn.
    case uploading
    /// Every byte is on the server.
    case done
    /// The file was refused, or did not arrive.
    case failed(UploadFailure)
  }

  /// Tells the uploads of one page apart, even those of the same file.
  public let id: Int
  /// The name that the visitor's browser gave, without any folder. Do not trust it as a path.
  public let name: String
  /// The media type that the browser claimed, in lower case, such as `image/png`.
  public let type: String
  /// The size of the whole file.
  public let size: FileSize
  /// The stage that the upload is at.
  public internal(set) var state = State.uploading
  /// The share of the file that has arrived, from 0 to 1.
  public internal(set) var progress = 0.0

  /// Only the entries hold this, so it goes when they are removed or their view is unmounted.
  var destination: UploadedFile?
  let list: Binding<[Upload]>
  weak var service: UploadService?

  /// The file, once the upload is done.
  public var file: UploadedFile? { state == .done ? destination : nil }

  /// Why the upload failed, if it did.
  public var failure: UploadFailure? {
    if case .failed(let failure) = state { failure } else { nil }
  }

  /// Takes the upload off its list. That cancels it if it is under way, and deletes its file.
  public func remove() {
    service?.end(id)
    list.wrappedValue.removeAll { $0.id == id }
  }
}

extension Upload: Equatable {
  /// Whether both are the same upload at the same point, so that a row can be skipped.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    (lhs.id, lhs.state, lhs.progress) == (rhs.id, rhs.state, rhs.progress)
  }
}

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
  public var description: String { message.plain }

  package var message: LocalizedStringKey {
    switch self {
    case .tooLarge(let limit): "This file is larger than \(limit)."
    case .tooMany(1): "There is room for only 1 file."
    case .tooMany(let limit): "There is room for only \(String(limit)) files."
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
