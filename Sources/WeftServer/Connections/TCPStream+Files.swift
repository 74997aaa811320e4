import WeftCore
import WeftHTTP

extension TCPStream {
  private static let filePieceSize = 128 << 10

  /// Sends what is waiting, and then `file` one piece at a time, each once the last has left.
  ///
  /// `completion` runs when the kernel has the last byte, and never if the stream closes first.
  func flush(appending file: FileRegion?, completion: @escaping @Sendable () -> Void) {
    whenFlushed { [self] in
      guard isOpen else { return }
      guard let file, !file.range.isEmpty else { return completion() }
      let piece = file.range.prefix(Self.filePieceSize)
      let rest = FileRegion(range: piece.upperBound..<file.range.upperBound, read: file.read)
      loop.poller.runInThreadPool { [stream = Confined(self), loop] in
        let bytes = file.read(piece)
        loop.execute {
          // The length has been promised, so closing is the only way left to report a failure.
          guard let bytes else { return stream.value.close() }
          stream.value.write(bytes)
          stream.value.flush(appending: rest, completion: completion)
        }
      }
    }
  }
}
