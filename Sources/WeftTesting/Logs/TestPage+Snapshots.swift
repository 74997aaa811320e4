import Foundation

extension TestPage {
  /// Every event and frame so far, redacted like a recording.
  public var log: PatchLog {
    get throws {
      var (log, redactor) = (recording.header, Redactor())
      for note in recording.notes { log.append(redactor.redact(try note.entry())) }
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
