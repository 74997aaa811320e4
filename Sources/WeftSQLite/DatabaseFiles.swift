import WeftLibC
import WeftStore

/// The files of a database at one moment, by which a connection finds out that they have been
/// deleted, replaced or cut short under it. SQLite would go on writing to what nobody can read.
struct DatabaseFiles {
  private static let suffixes = ["", "-wal", "-shm"]

  private let path: String
  private let files: [(inode: ino_t, size: Int)?]

  init(at path: String) {
    self.path = path
    files = Self.suffixes.map { suffix in
      var status = stat()
      return stat(path + suffix, &status) == 0 ? (status.st_ino, Int(status.st_size)) : nil
    }
  }

  /// The size of the main file.
  var size: Int { files[0]?.size ?? 0 }

  /// Whether the main file is the one that `other` had, or is missing. If not, another process has
  /// put a new one in its place.
  func isSameOrGone(as other: Self) -> Bool {
    files[0] == nil || files[0]?.inode == other.files[0]?.inode
  }

  /// Whether these are still the files of `earlier`, with nothing cut off. The log may shrink, but
  /// it is emptied only by a process that stops.
  func follows(_ earlier: Self) -> Bool {
    Self.suffixes.indices.allSatisfy { index in
      guard let before = earlier.files[index] else { return true }
      guard let now = files[index], now.inode == before.inode else { return false }
      return Self.suffixes[index] == "-wal"
        ? now.size > 0 || before.size == 0 : now.size >= before.size
    }
  }

  /// Whether the main file is as it was, and only the log has been lost.
  func hasMainFile(of earlier: Self) -> Bool {
    files[0] != nil && isSameOrGone(as: earlier) && size >= earlier.size
  }

  /// Renames the files, and returns the new path of the main one.
  func moveAside(at time: Int) throws -> String {
    let aside = "\(path).damaged-\(time)"
    for suffix in Self.suffixes.reversed() {
      let status = suffix == "-shm" ? unlink(path + suffix) : rename(path + suffix, aside + suffix)
      guard status == 0 || errno == ENOENT else {
        throw BackEndError(
          "Cannot move \(path + suffix) aside: \(String(cString: strerror(errno))).")
      }
    }
    return aside
  }

  /// Runs `work` while no other process does so in the same folder.
  func exclusively<Value>(_ work: () throws -> Value) rethrows -> Value {
    let folder = open(
      path.lastIndex(of: "/").map { String(path[...$0]) } ?? ".", O_RDONLY | O_CLOEXEC)
    flock(folder, LOCK_EX)
    defer { close(folder) }
    return try work()
  }
}
