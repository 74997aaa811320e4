import CWeftZlib

/// Compresses messages, each on its own (RFC 7692 §7.2.1). One serves all the sockets of a thread.
package final class MessageDeflater {
  /// The last of zlib's quick levels. A message holds its loop while it is compressed.
  private static let level: Int32 = 3
  private static let largestWindowSize = 1 << Int(MAX_WBITS)

  private let stream = ZlibStream { weft_deflate_init($0, level, ZlibStream.windowBits) }

  package init() {}

  deinit { deflateEnd(stream.pointer) }

  /// The payload of a compressed frame that refers back by less than `windowSize` bytes.
  func deflated(_ message: [UInt8], windowSize: Int) -> [UInt8] {
    deflateReset(stream.pointer)
    // A stream's own window is fixed. For a smaller one, it forgets after each window's worth.
    let pieceSize = windowSize < Self.largestWindowSize ? windowSize : Int(Int32.max)
    var output: [UInt8] = []
    var rest = message[...]
    repeat {
      let piece = rest.prefix(pieceSize)
      rest = rest.dropFirst(piece.count)
      let flush = rest.isEmpty ? Z_SYNC_FLUSH : Z_FULL_FLUSH
      _ = stream.run(on: piece, into: &output) { deflate($0, flush) != Z_STREAM_ERROR }
    } while !rest.isEmpty
    output.removeLast(ZlibStream.flushMarker.count)
    return output
  }
}
