/// Why a log could not be read, or a step not be shown.
public struct PatchLogError: Error, Equatable, CustomStringConvertible {
  /// The file's name, if the log came from one.
  public package(set) var file: String?
  /// The line, counted from 1, if one is to blame.
  public package(set) var line: Int?
  /// What is wrong.
  public let cause: String

  /// The place and the cause, as `visit.jsonl:12: cause`.
  public var description: String {
    let place = [file, line.map(String.init)].compactMap { $0 }.joined(separator: ":")
    return place.isEmpty ? cause : "\(place): \(cause)"
  }
}
