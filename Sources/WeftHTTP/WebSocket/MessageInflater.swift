import CWeftZlib

/// Decompresses messages, each on its own (RFC 7692 §7.2.2). One serves all the sockets of a thread.
package final class MessageInflater {
  private let stream = ZlibStream { weft_inflate_init($0, ZlibStream.windowBits) }

  package init() {}

  deinit { inflateEnd(stream.pointer) }

  /// Decompresses a message, and stops as soon as it is longer than `limit`, however small its
  /// payload is.
  func inflated(_ payload: [UInt8], limit: Int) throws(WebSocketViolation) -> [UInt8] {
    // This also puts the last message, which may be another socket's, out of reach.
    inflateReset(stream.pointer)
    var message: [UInt8] = []
    let input = payload + ZlibStream.flushMarker
    let isWhole = stream.run(on: input[...], into: &message, limit: limit) { stream in
      switch inflate(stream, Z_SYNC_FLUSH) {
      case Z_OK: true
      // The buffer was filled by the very last of the output.
      case Z_BUF_ERROR: stream.pointee.avail_in == 0
      // More blocks may follow one that is marked as final.
      case Z_STREAM_END: inflateReset(stream) == Z_OK
      default: false
      }
    }
    guard message.count <= limit else { throw .tooBig }
    guard isWhole else {
      throw WebSocketViolation("The compressed data is damaged.", code: CloseCode.invalidPayload)
    }
    return message
  }
}
