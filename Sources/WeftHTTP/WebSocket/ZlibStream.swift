import CWeftZlib

/// A zlib stream and a buffer for its output. zlib keeps the stream's address, so it cannot move.
struct ZlibStream: ~Copyable {
  /// What a flush ends with. A sender leaves it out, and a receiver puts it back (RFC 7692 §7.2).
  static let flushMarker: [UInt8] = [0x00, 0x00, 0xFF, 0xFF]
  /// A negative size asks zlib for bare DEFLATE, with no header or checksum.
  static let windowBits = -MAX_WBITS

  let pointer = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
  private let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 16 << 10)

  /// Sets the stream up with `initialize`. The owner has to end it.
  init(_ initialize: (UnsafeMutablePointer<z_stream>) -> Int32) {
    pointer.initialize(to: z_stream())
    let status = initialize(pointer)
    precondition(status == Z_OK, "zlib is out of memory.")
  }

  deinit {
    pointer.deallocate()
    buffer.deallocate()
  }

  /// Calls `step` until it has used up `input`, and adds what it writes to `output`.
  ///
  /// It stops early, and returns false, once `step` fails or `output` is longer than `limit`.
  func run(
    on input: ArraySlice<UInt8>, into output: inout [UInt8], limit: Int = .max,
    step: (UnsafeMutablePointer<z_stream>) -> Bool
  ) -> Bool {
    input.withUnsafeBufferPointer { input in
      guard let count = uInt(exactly: input.count) else { return false }
      pointer.pointee.next_in = input.baseAddress
      pointer.pointee.avail_in = count
      repeat {
        pointer.pointee.next_out = buffer.baseAddress
        pointer.pointee.avail_out = uInt(buffer.count)
        guard step(pointer) else { return false }
        output += UnsafeBufferPointer(rebasing: buffer.dropLast(Int(pointer.pointee.avail_out)))
        guard output.count <= limit else { return false }
      } while pointer.pointee.avail_in > 0 || pointer.pointee.avail_out == 0
      return true
    }
  }
}
