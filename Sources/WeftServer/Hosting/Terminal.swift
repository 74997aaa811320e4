import WeftLibC

/// The process's standard output and error.
package enum Terminal {
  /// Writes one line, unbuffered. No visitor's text can forge another.
  package static func writeLine(_ text: String, to descriptor: Int32 = STDERR_FILENO) {
    let bytes = Array(text.asOneLine.utf8) + [0x0A]
    _ = write(descriptor, bytes, bytes.count)
  }
}
