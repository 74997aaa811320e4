import WeftFoundation
import WeftLibC

/// The files of a server's transfers. Temporary ones are in `TMPDIR`, or else in `/tmp`.
final class Disk: FileSystem {
  private let folder: String
  /// The paths of the temporary files, or nil once the server has stopped.
  private let temporaryFiles = Locked<Set<String>?>([])

  init() {
    let variable = getenv("TMPDIR").map { String(cString: $0) } ?? ""
    folder = variable.isEmpty ? "/tmp" : variable
  }

  func makeTemporaryFile() throws -> String {
    let path = "\(folder)/weft-upload-\(SecureRandom.token())"
    try write([], at: 0, toFile: path, flags: O_CREAT | O_EXCL)
    guard temporaryFiles.withLock({ $0?.insert(path) }) != nil else {
      unlink(path)
      throw HTTPError(.serviceUnavailable)
    }
    return path
  }

  func write(_ bytes: ArraySlice<UInt8>, at offset: Int, toFile path: String) throws {
    try write(bytes, at: offset, toFile: path, flags: O_NOFOLLOW)
  }

  func contents(ofFile path: String) throws -> FileRegion {
    guard let file = OpenFile.resolve(path).flatMap(OpenFile.init) else {
      throw FileError(cannot: "read", path, because: "no readable file is there")
    }
    return FileRegion(range: 0..<file.version.size) { file.read($0) }
  }

  func keepTemporaryFile(_ path: String, at destination: String) throws {
    try FileManager.default.moveItem(atPath: path, toPath: destination)
    temporaryFiles.withLock { _ = $0?.remove(path) }
  }

  func removeTemporaryFile(_ path: String) {
    unlink(path)
    temporaryFiles.withLock { _ = $0?.remove(path) }
  }

  /// Removes the temporary files that are left, and makes no more.
  func close() {
    for path in temporaryFiles.withLock({ $0.take() }) ?? [] { unlink(path) }
  }

  /// Opening the file for each slice means that a stalled upload holds no descriptor.
  private func write(
    _ bytes: ArraySlice<UInt8>, at offset: Int, toFile path: String, flags: Int32
  ) throws {
    do {
      try Descriptor(open(path, O_WRONLY | O_CLOEXEC | flags, 0o600)).writeAll(bytes, at: offset)
    } catch {
      throw FileError(cannot: "write", path, because: error)
    }
  }
}
