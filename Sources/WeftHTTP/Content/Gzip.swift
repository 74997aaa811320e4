import CWeftZlib

/// The gzip format, by zlib.
package enum Gzip {
  /// Adding 16 to the window size asks zlib for a gzip header in place of its own.
  private static let windowBits = MAX_WBITS + 16

  /// Compresses less than 4 GiB in one step.
  package static func compress(_ bytes: [UInt8]) -> [UInt8] {
    // zlib keeps the stream's address, so the stream must not move while it is in use.
    var storage = z_stream()
    return withUnsafeMutablePointer(to: &storage) { stream in
      let status = weft_deflate_init(stream, Z_DEFAULT_COMPRESSION, windowBits)
      precondition(status == Z_OK, "zlib is out of memory.")
      defer { deflateEnd(stream) }

      // With room for the worst case, one call finishes the stream.
      let capacity = Int(deflateBound(stream, uLong(bytes.count)))
      return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: capacity) { output in
        bytes.withUnsafeBufferPointer { input in
          stream.pointee.next_in = input.baseAddress
          stream.pointee.avail_in = uInt(input.count)
          stream.pointee.next_out = output.baseAddress
          stream.pointee.avail_out = uInt(capacity)
          deflate(stream, Z_FINISH)
          return Array(output.prefix(Int(stream.pointee.total_out)))
        }
      }
    }
  }
}
