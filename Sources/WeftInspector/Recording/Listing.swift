/// A recording without its log. Views hold these: holding the arrays of a log that is growing
/// would make each append copy them.
struct Listing: Equatable, Identifiable {
  enum Status: String {
    case live, closed, file
  }

  let id: String
  let status: Status
  /// The page's URL, or the file's name.
  let name: String
  let start: Int
  let stepCount: Int
  let revision: Int
  /// Why the log ends early or in a failure, if it does.
  let warning: String?

  init(_ recording: Recording, limits: Limits) {
    id = recording.id
    start = recording.log.start
    stepCount = recording.steps.count
    revision = recording.revision
    let full =
      recording.byteCount > limits.logSize
      ? "Recording stopped at \(Format.bytes(limits.logSize)). Use --record for longer visits."
      : nil
    switch recording.source {
    case .live: (status, name, warning) = (.live, recording.log.url, full)
    case .closed: (status, name, warning) = (.closed, recording.log.url, full)
    case .file(let file, let isTruncated):
      status = .file
      name = file
      let failure = recording.log.failure.map {
        (recording.unansweredCause.map { "After the last step comes a \($0). " } ?? "")
          + "It ends in \($0.prefix(500))"
      }
      warning = isTruncated ? "The log is cut off; its last line is left out." : failure
    }
  }
}
