import CWeftOpenSSL

/// What OpenSSL reads from and writes to in place of a socket.
///
/// Its own memory buffers never shrink, so an idle connection would keep the size of its largest
/// message. This holds nothing between calls.
final class TLSWire {
  nonisolated(unsafe) private static let method: OpaquePointer? = {
    guard let method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "weft") else {
      return nil
    }
    BIO_meth_set_read(method) { bio, buffer, capacity in
      let count = TLSWire.owner(of: bio).read(into: .init(start: buffer, count: Int(capacity)))
      if count > 0 { weft_bio_stop_waiting(bio) } else { weft_bio_wait_for_input(bio) }
      return count > 0 ? Int32(count) : -1
    }
    BIO_meth_set_write(method) { bio, bytes, count in
      TLSWire.owner(of: bio).output += UnsafeRawBufferPointer(start: bytes, count: Int(count))
      return count
    }
    BIO_meth_set_ctrl(method) { _, command, _, _ in command == BIO_CTRL_FLUSH ? 1 : 0 }
    return method
  }()

  /// The input that OpenSSL has yet to read. It is valid only during one call into OpenSSL.
  var unread = UnsafeRawBufferPointer(start: nil, count: 0)
  private var output: [UInt8] = []

  /// OpenSSL's handle on the wire. It does not keep the wire alive.
  func makeBIO() -> OpaquePointer? {
    guard let method = Self.method, let bio = BIO_new(method) else { return nil }
    BIO_set_data(bio, Unmanaged.passUnretained(self).toOpaque())
    BIO_set_init(bio, 1)
    return bio
  }

  func takeOutput() -> [UInt8] {
    defer { output = [] }
    return output
  }

  private static func owner(of bio: OpaquePointer?) -> TLSWire {
    Unmanaged.fromOpaque(BIO_get_data(bio)).takeUnretainedValue()
  }

  private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let count = min(buffer.count, unread.count)
    guard count > 0 else { return 0 }
    buffer.copyMemory(from: UnsafeRawBufferPointer(rebasing: unread[..<count]))
    unread = UnsafeRawBufferPointer(rebasing: unread[count...])
    return count
  }
}
