import CWeftLibUV
import WeftLibC

/// A regular file, open for reading. Every call blocks.
package struct OpenFile: Sendable {
  /// What tells one state of a file from another without reading it.
  package struct Version: Hashable, Sendable {
    let inode: UInt64
    let size: Int
    /// When the content was written, as the time since 1970. Tools can set it.
    let modified: Duration
    /// When anything about the file last changed, as the time since 1970. Only the system sets it.
    let changed: Duration
  }

  package let version: Version
  private let descriptor: Descriptor

  /// Opens a regular file. Anything else gives nil, even a symbolic link to a regular file.
  package init?(path: String) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    let flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK
    guard let descriptor = try? Descriptor(open(path, flags)) else { return nil }
    // libuv's `stat` has the same fields on every platform.
    var request = uv_fs_t()
    defer { uv_fs_req_cleanup(&request) }
    guard uv_fs_fstat(nil, &request, descriptor.number, nil) == 0,
      weft_is_regular_file(request.statbuf) != 0
    else { return nil }
    let status = request.statbuf
    self.descriptor = descriptor
    version = Version(
      inode: status.st_ino, size: Int(status.st_size),
      modified: .seconds(status.st_mtim.tv_sec) + .nanoseconds(status.st_mtim.tv_nsec),
      changed: .seconds(status.st_ctim.tv_sec) + .nanoseconds(status.st_ctim.tv_nsec))
  }

  /// The absolute path with no symbolic links, or `nil` if nothing is there.
  package static func resolve(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(validatingCString: resolved)
  }

  /// Whether the file is old enough that another write would show in its version. Timestamps are
  /// coarse, so two writes in quick succession can share one.
  var isSettled: Bool { .seconds(time(nil)) - version.changed > .seconds(1) }

  /// Exactly the bytes in `range`, or `nil` if they cannot be read.
  func read(_ range: Range<Int>) -> [UInt8]? {
    var bytes = [UInt8](repeating: 0, count: range.count)
    var filled = 0
    while filled < range.count {
      let count = bytes[filled...].withUnsafeMutableBytes {
        pread(descriptor.number, $0.baseAddress, $0.count, off_t(range.lowerBound + filled))
      }
      guard count > 0 || (count < 0 && errno == EINTR) else { return nil }
      filled += max(count, 0)
    }
    return bytes
  }
}
