import CWeftLibUV
import WeftLibC

/// An open file or socket, closed when the last reference to it goes.
///
/// Any number of threads may read `number`, but only the sole owner may call ``handOver(to:)``.
package final class Descriptor: @unchecked Sendable {
  package private(set) var number: Int32

  /// Takes the result of a call such as `open`, and throws if that call failed.
  package init(_ number: Int32) throws(SystemError) {
    guard number >= 0 else { throw .last }
    self.number = number
  }

  deinit {
    if number >= 0 { close(number) }
  }

  /// Raises the process's soft limit on descriptors to the hard one, and returns the limit.
  static func raiseLimit() -> Int {
    Int(clamping: weft_raise_descriptor_limit())
  }

  /// Writes all of `bytes`, at `offset` if there is one. It blocks.
  func writeAll(_ bytes: ArraySlice<UInt8>, at offset: Int? = nil) throws(SystemError) {
    var written = 0
    while written < bytes.count {
      let count = bytes.dropFirst(written).withUnsafeBytes { rest in
        guard let offset else { return write(number, rest.baseAddress, rest.count) }
        return pwrite(number, rest.baseAddress, rest.count, off_t(offset + written))
      }
      guard count > 0 || (count < 0 && errno == EINTR) else { throw .last }
      written += max(count, 0)
    }
  }

  /// Offers the descriptor to a libuv call, which owns it from then on if it succeeds.
  func handOver(to adopt: (Int32) -> Int32) throws(SystemError) {
    try SystemError.check(adopt(number))
    number = -1
  }
}

/// A failed call into the operating system.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  /// The `errno` value.
  let code: Int32

  /// The error of the last POSIX call on this thread.
  static var last: SystemError { SystemError(code: errno) }

  /// Throws if `status`, the result of a libuv call, is a failure.
  static func check(_ status: Int32) throws(SystemError) {
    if status < 0 { throw SystemError(code: -status) }
  }

  package var description: String { String(cString: strerror(code)) }
}
