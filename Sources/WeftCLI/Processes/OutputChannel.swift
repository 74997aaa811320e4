/// Carries what a child process prints.
struct OutputChannel: Sendable {
  enum Kind {
    case pipe
    /// A program holds back what it prints to a pipe until its buffer is full, but not to this.
    case terminal
  }

  /// The child's end. Close it once the child has started.
  let writer: FileHandle
  private let reader: FileHandle

  init(_ kind: Kind) throws(Failure) {
    var ends: [Int32] = [-1, -1]
    let status = ends.withUnsafeMutableBufferPointer { ends in
      guard let first = ends.baseAddress else { return Int32(-1) }
      return kind == .pipe ? pipe(first) : openpty(first, first + 1, nil, nil, nil)
    }
    guard status == 0 else {
      throw Failure("Cannot open a \(kind) for a program: \(String(cString: strerror(errno))).")
    }
    reader = FileHandle(fileDescriptor: ends[0], closeOnDealloc: true)
    writer = FileHandle(fileDescriptor: ends[1], closeOnDealloc: true)
  }

  /// Delivers each line as plain text. It blocks until the child's end has closed.
  func readLines(_ deliver: (String) -> Void) {
    let styling = #/\e\[[0-9;]*[A-Za-z]|\e\]8;.*?\e\\|\r/#
    func flush(_ line: some Collection<UInt8>) {
      let text = String(decoding: line, as: UTF8.self)
      deliver(line.contains { $0 < 0x20 } ? text.replacing(styling, with: "") : text)
    }

    var buffer = [UInt8](repeating: 0, count: 16 << 10)
    var pending: [UInt8] = []
    while true {
      // A terminal reports its end as an error, on which `FileHandle` would trap.
      let count = read(reader.fileDescriptor, &buffer, buffer.count)
      if count < 0, errno == EINTR { continue }
      guard count > 0 else { break }
      pending += buffer[..<count]
      let lines = pending.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
      for line in lines.dropLast() { flush(line) }
      pending = Array(lines.last ?? [])
    }
    if !pending.isEmpty { flush(pending) }
  }
}
