import CWeftSystem
import WeftFoundation
import WeftLibC

/// The files of a server's transfers. Temporary ones are in `TMPDIR`, or else in `/tmp`.
///
/// Their names hold a random number, and the process marks the byte of the folder at that number. The
/// mark goes with the process, so a later one can tell which files a crash has left behind.
final class Disk: FileSystem {
  private static let prefix = "weft-upload-"

  private let folder: String
  private let number = Int64.random(in: 0..<1 << 60)
  private let mark: Descriptor?
  private let sizeLimit: Int
  /// The sizes of the temporary files by their paths, or nil once the server has stopped.
  private let temporaryFiles = Locked<(sizes: [String: Int], total: Int)?>(([:], 0))

  init(folder: String? = nil, sizeLimit: Int = .max) {
    let variable = getenv("TMPDIR").map { String(cString: $0) } ?? ""
    self.folder = folder ?? (variable.isEmpty ? "/tmp" : variable)
    self.sizeLimit = sizeLimit
    let opened = try? Descriptor(open(self.folder, O_RDONLY | O_CLOEXEC))
    mark = opened.map { [number] in weft_mark_byte($0.number, number) } == true ? opened : nil
  }

  /// Removes the temporary files of processes that have gone.
  func sweep() {
    guard let mark, let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      return
    }
    for name in names where name.hasPrefix(Self.prefix) {
      guard let owner = Int64(name.dropFirst(Self.prefix.count).prefix { $0 != "." }),
        name.contains("."),
        owner != number, !weft_is_byte_marked(mark.number, owner)
      else { continue }
      unlink("\(folder)/\(name)")
    }
  }

  func makeTemporaryFile() throws -> String {
    let path = "\(folder)/\(Self.prefix)\(mark == nil ? "" : "\(number).")\(SecureRandom.token())"
    try write([], at: 0, toFile: path, flags: O_CREAT | O_EXCL)
    guard temporaryFiles.withLock({ $0?.sizes[path] = 0 }) != nil else {
      unlink(path)
      throw HTTPError(.serviceUnavailable)
    }
    return path
  }

  func write(_ bytes: ArraySlice<UInt8>, at offset: Int, toFile path: String) throws {
    try temporaryFiles.withLock { files in
      guard let size = files?.sizes[path], let total = files?.total else { return }
      let growth = max(offset + bytes.count - size, 0)
      guard total + growth <= sizeLimit else {
        throw FileError(
          cannot: "write", path, because: "uploads would take more than `limits.totalUploadSize`")
      }
      files?.sizes[path] = size + growth
      files?.total += growth
    }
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
    forget(path)
  }

  func removeTemporaryFile(_ path: String) {
    unlink(path)
    forget(path)
  }

  /// Removes the temporary files that are left, and makes no more.
  func close() {
    for (path, _) in temporaryFiles.withLock({ $0.take() })?.sizes ?? [:] { unlink(path) }
  }

  private func forget(_ path: String) {
    temporaryFiles.withLock { files in
      let size = files?.sizes.removeValue(forKey: path) ?? 0
      files?.total -= size
    }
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
