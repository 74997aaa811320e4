import CWeftLibUV

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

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
