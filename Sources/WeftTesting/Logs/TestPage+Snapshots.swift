import Foundation

extension TestPage {
  /// Every event and frame so far, redacted like a recording.
  public var log: PatchLog {
    get throws {
      var (log, redactor) = (server.header, Redactor())
      for note in server.notes { log.append(redactor.redact(try note.entry())) }
      return log
    }
  }

  /// Compares the run so far with the snapshot `PatchLogs/NAME.jsonl` beside the test's file.
  ///
  /// A missing snapshot is recorded, unless the variable `CI` is set. `WEFT_RECORD=1` records anew.
  public func expectPatchLog(
    matches name: String, file: StaticString = #filePath, line: UInt = #line
  ) throws {
    let caller = Caller(file: file, line: line)
    let snapshot = Snapshot(
      file: caller.patchLog(named: name), variables: ProcessInfo.processInfo.environment)
    try caller.reporting { try snapshot.check(log) }
  }
}

extension Caller {
  /// A name stands for a file in `PatchLogs` beside the test. An absolute path stands for itself.
  func patchLog(named name: String) -> URL {
    let file = name.lowercased().hasSuffix(".jsonl") ? name : "\(name).jsonl"
    return file.hasPrefix("/") ? URL(filePath: file) : folder.appending(path: "PatchLogs/\(file)")
  }
}

/// A patch log that is kept beside a test.
struct Snapshot {
  private static let advice = "To record it, run the test with WEFT_RECORD=1 and commit the file."

  let file: URL
  let variables: [String: String]

  func check(_ actual: PatchLog) throws {
    let path = file.path(percentEncoded: false)
    let exists = FileManager.default.fileExists(atPath: path)
    if isSet("WEFT_RECORD") || (!exists && !isSet("CI")) {
      try FileManager.default.createDirectory(
        at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      return try Data(actual.bytes).write(to: file, options: .atomic)
    }
    guard exists else { throw Problem("The snapshot \(path) is missing. \(Self.advice)") }

    let expected: PatchLog
    do { expected = try PatchLog(contentsOfFile: path) } catch {
      throw Problem("\(error)\n\(Self.advice)")
    }
    guard expected != actual else { return }
    let (before, after) = (expected.transcript, actual.transcript)
    let difference =
      before == after
      ? "  The changes read the same, but listeners, templates or node ids differ."
      : lineDiff(
        from: before.components(separatedBy: "\n"), to: after.components(separatedBy: "\n"))
    throw Problem(
      "The run differs from \(path) (- snapshot, + this run):\n\(difference)\n"
        + "If that is intended, the snapshot is out of date. \(Self.advice)")
  }

  private func isSet(_ variable: String) -> Bool {
    !["", "0", "false", "no"].contains(variables[variable]?.squeezed.lowercased() ?? "")
  }
}
