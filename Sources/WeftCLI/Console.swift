/// The tool's two output streams. Logs hold visitors' text, so neither passes control characters on.
enum Console {
  struct WriteError: Error, CustomStringConvertible {
    let description = "cannot write the output: \(String(cString: strerror(errno)))"
  }

  /// Writes a result. Unlike `Swift.print` it reports a full disk; a closed pipe is no failure.
  static func print(_ text: String) throws(WriteError) {
    var rest = Array((text.printable + "\n").utf8)[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { write(STDOUT_FILENO, $0.baseAddress, $0.count) }
      if count < 0, errno == EPIPE { return }
      guard count >= 0 else { throw WriteError() }
      rest = rest.dropFirst(count)
    }
  }

  /// Writes one line to standard error.
  static func note(_ text: String) {
    Terminal.writeLine("weft-cli: \(text.printableLine)")
  }
}
