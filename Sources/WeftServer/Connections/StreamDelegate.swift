/// The protocol that is being spoken on a stream.
protocol StreamDelegate: AnyObject {
  /// The bytes are valid only during the call. With TLS there may be none, as in its handshake.
  func streamDidRead(_ bytes: UnsafeRawBufferPointer)
  /// The peer will send no more, though it may still be reading.
  func streamDidReadToEnd()
  func streamDidClose()
  /// Asks for an orderly end. It may be called many times.
  func serverWillStop()
}
