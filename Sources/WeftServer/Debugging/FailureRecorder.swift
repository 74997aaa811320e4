import Dispatch
import WeftFoundation
import WeftLibC

/// Writes the patch log of each distinct failure to a folder of limited size.
package final class FailureRecorder: Sendable {
  private static let filePrefix = "failure-"
  private static let mostRemembered = 1_000

  private let folder: String
  private let sizeLimit: Int
  private let log: Log
  private let onWrite: @Sendable (_ bytes: [UInt8], _ name: String) -> Void
  private let queue = DispatchQueue(label: "weft.failures")
  private let writes = DispatchGroup()
  /// The failures that this process has written, or is about to.
  private let known = Locked<Set<String>>([])

  /// The folder is made when it is first needed. `onWrite` is called for each new file.
  package init(
    folder: String, sizeLimit: Int = 50 << 20, log: Log,
    onWrite: @escaping @Sendable (_ bytes: [UInt8], _ name: String) -> Void = { _, _ in }
  ) {
    self.folder = folder
    self.sizeLimit = sizeLimit
    self.log = log.withoutRepeats()
    self.onWrite = onWrite
  }

  /// The folder's files, the newest first.
  package var files: [(path: String, size: Int)] {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    return names.filter { $0.hasPrefix(Self.filePrefix) && $0.hasSuffix(".jsonl") }
      .compactMap { name -> (path: String, size: Int, date: Date)? in
        let path = "\(folder)/\(name)"
        var status = stat()
        let date = (try? FileManager.default.attributesOfItem(atPath: path))?[.modificationDate]
        guard stat(path, &status) == 0, let date = date as? Date else { return nil }
        return (path, Int(status.st_size), date)
      }
      .sorted { $0.date > $1.date }.map { ($0.path, $0.size) }
  }

  /// Writes the failure's log off the calling thread, unless it is a repeat.
  package func record(_ failure: TabFailure) {
    let digest = Hash.sha256(Array(failure.identity.utf8)).prefix(10)
    let name = Self.filePrefix + digest.map { String($0 % 36, radix: 36) }.joined() + ".jsonl"
    let isNew = known.withLock { known in
      if known.count >= Self.mostRemembered { known = [] }
      return known.insert(name).inserted
    }
    guard isNew else { return }
    queue.async(group: writes) { [self] in
      guard let bytes = failure.makeLog()?.bytes, bytes.count <= sizeLimit else {
        // The next tab that meets the failure may have a shorter way to it.
        known.withLock { _ = $0.remove(name) }
        return log.warning(
          "\(failure.identity) is not recorded, since its tab's trail is too long.")
      }
      do {
        try write(bytes, to: "\(folder)/\(name)")
        onWrite(bytes, name)
        log.error("\(failure.identity) is recorded in \(folder)/\(name)")
      } catch {
        known.withLock { _ = $0.remove(name) }
        log.error("Cannot record a failure in \(folder): \(error)")
      }
    }
  }

  /// Waits for the files that are being written.
  package func finish() async {
    await writes.finished()
  }

  private func write(_ bytes: [UInt8], to path: String) throws {
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    var total = bytes.count
    for file in files where file.path != path {
      total += file.size
      guard total > sizeLimit else { continue }
      unlink(file.path)
      known.withLock { _ = $0.remove(String(file.path.dropFirst(folder.count + 1))) }
    }
    // A log holds what a visitor saw and typed, so only its owner may read it.
    let draft = "\(path).\(getpid())"
    defer { unlink(draft) }
    try Descriptor(open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)).writeAll(bytes[...])
    guard rename(draft, path) == 0 else { throw SystemError.last }
  }
}
