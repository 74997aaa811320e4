import WeftFoundation
import WeftLibC

/// Writes each tab's patch log to a file of its own, line by line as it happens.
package struct LogRecorder: Debugger {
  package struct FolderError: Error, CustomStringConvertible {
    package let description: String
  }

  private let folder: String
  private let log: Log

  package init(folder: String, log: Log) throws(FolderError) {
    try Self.prepare(folder, givenTo: "--record")
    self.folder = folder
    self.log = log
  }

  /// Makes the folder that a flag names, and checks that it can be written.
  package static func prepare(_ folder: String, givenTo flag: String) throws(FolderError) {
    try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    // Adding a dot makes the check fail for a file. An empty name gets none, since `/.` is the
    // root.
    guard access(folder.isEmpty ? folder : folder + "/.", W_OK) == 0 else {
      throw FolderError(
        description: "Cannot record to \(folder): \(SystemError.last). "
          + "Give \(flag) a folder that can be written.")
    }
  }

  package func watch(_ tab: WatchedTab) async {
    let date = Date(timeIntervalSince1970: Double(tab.header.start) / 1000)
    let stamp = date.ISO8601Format(.iso8601.dateSeparator(.omitted).timeSeparator(.omitted))
    let path = "\(folder)/\(stamp)-\(tab.id).jsonl"
    let file = LogFile(path: path)
    do {
      try await file.append(tab.header.bytes)
      for await activity in tab.activity { try await file.append(activity.entry.bytes) }
    } catch {
      log.error("recording to \(path) stopped: \(error)")
    }
  }
}

/// Opens its file for each write, so that a recorded tab holds no second descriptor.
private actor LogFile {
  private static let executor = BlockingExecutor.inBackground()
  private let path: String

  nonisolated var unownedExecutor: UnownedSerialExecutor { Self.executor.asUnownedSerialExecutor() }

  init(path: String) {
    self.path = path
  }

  func append(_ bytes: [UInt8]) throws {
    // A log holds what a visitor saw and typed, so only its owner may read it.
    let file = try Descriptor(open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600))
    try file.writeAll(bytes[...])
  }
}
