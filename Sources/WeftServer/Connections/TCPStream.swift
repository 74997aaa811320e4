/// A connection's bytes in both directions, with TLS if its peer has that, buffered output and
/// an orderly close.
///
/// No method calls the delegate from inside itself, so a delegate is never re-entered.
final class TCPStream: TCPHandle {
  /// The stream holds its delegate strongly, and so keeps its connection alive.
  var delegate: (any StreamDelegate)?

  let peer: Peer

  private let limits: ServerLimits
  /// Whether libuv has a write queued. There is at most one, and `backlog` follows it.
  private var isWriting = false
  private var backlog: [UInt8] = []
  private var flushObservers: [() -> Void] = []
  /// The timer runs while a write is queued, and again while the stream waits for the peer to
  /// close.
  private var timer: LoopTimer?

  init(
    adopting socket: Descriptor, to peer: Peer, on loop: EventLoop, limits: ServerLimits
  ) throws(SystemError) {
    self.peer = peer
    self.limits = limits
    try super.init(on: loop)
    loop.traffic.openConnections += 1
    try adopt(socket)
  }

  /// Output that is waiting in this process for the peer to make room.
  var queuedByteCount: Int { unwrittenByteCount + backlog.count }
  var isFlushed: Bool { !isWriting }

  func write(_ bytes: [UInt8]) {
    guard isOpen, !bytes.isEmpty else { return }
    guard let tls = peer.tls else { return transmit(bytes) }
    if let records = tls.encrypt(bytes) { transmit(records) } else { close() }
  }

  /// Calls `observer` once no output is waiting or the stream has closed, which may be at once.
  func whenFlushed(_ observer: @escaping () -> Void) {
    if isWriting { flushObservers.append(observer) } else { observer() }
  }

  /// Lets go of the delegate, sends what is waiting, and closes.
  ///
  /// Closing with input unread makes the kernel send a reset, which can destroy our last words
  /// before the peer reads them. So input is read and discarded until the peer closes too.
  func finish() {
    delegate = nil
    if let tls = peer.tls { transmit(tls.close()) }
    resumeReading()
    whenFlushed { [self] in
      guard isOpen, !hasInputEnded else { return close() }
      endOutput()
      timer = loop.schedule(after: limits.lingerTimeout, close)
    }
  }

  override func didRead(_ bytes: UnsafeRawBufferPointer) {
    loop.traffic.bytesIn += bytes.count
    guard let delegate else { return }
    guard let tls = peer.tls else { return delegate.streamDidRead(bytes) }
    let input = tls.decrypt(bytes)
    // A peer can draw replies from TLS itself, and never read them.
    guard input.reply.isEmpty || queuedByteCount <= limits.app.queuedOutputSize else {
      return close()
    }
    transmit(input.reply)
    switch input.state {
    case .open, .ended:
      input.plaintext.withUnsafeBytes(delegate.streamDidRead)
      if input.state == .ended, isOpen { endInput() }
    case .notTLS:
      let answer = Response.text("This port speaks HTTPS. Use https://.\n", status: .badRequest)
      transmit(EncodedResponse(answer, to: nil).bytes)
      fallthrough
    case .failed:
      finish()
      delegate.streamDidClose()
    }
  }

  override func didReadToEnd() {
    if let delegate { delegate.streamDidReadToEnd() } else if isFlushed { close() }
  }

  override func didFinishQueuedWrite() {
    timer.take()?.cancel()
    isWriting = false
    let next = backlog
    backlog = []
    startWriting(next)
    if isFlushed { notifyFlushObservers() }
  }

  override func didClose() {
    loop.traffic.openConnections -= 1
    timer.take()?.cancel()
    isWriting = false
    backlog = []
    delegate.take()?.streamDidClose()
    notifyFlushObservers()
  }

  /// Sends bytes as they are, after any that are waiting.
  private func transmit(_ bytes: [UInt8]) {
    guard isOpen else { return }
    loop.traffic.bytesOut += bytes.count
    if isWriting { backlog += bytes } else { startWriting(bytes) }
  }

  private func startWriting(_ bytes: [UInt8]) {
    guard !bytes.isEmpty else { return }
    let written = tryWrite(bytes)
    guard isOpen, written < bytes.count else { return }
    isWriting = true
    queueWrite(bytes[written...])
    watchForStall()
  }

  private func notifyFlushObservers() {
    let observers = flushObservers
    flushObservers = []
    // One observer may write again, and then the rest go back to waiting.
    for observer in observers { whenFlushed(observer) }
  }

  /// A slow reader may take as long as it needs, but one that has stopped is dropped.
  private func watchForStall() {
    let unwritten = unwrittenByteCount
    timer = loop.schedule(after: limits.app.writeTimeout) { [self] in
      if unwrittenByteCount < unwritten { watchForStall() } else { close() }
    }
  }
}

extension EventLoop {
  /// The open streams on this loop. Call it only on the loop.
  var streams: [TCPStream] { poller.handles.compactMap { $0 as? TCPStream } }
}

/// The protocol that is being spoken on a stream.
protocol StreamDelegate: AnyObject {
  /// Takes bytes from the peer, which are valid only during the call. A TLS handshake gives none.
  func streamDidRead(_ bytes: UnsafeRawBufferPointer)
  /// The peer will send no more, though it may still be reading.
  func streamDidReadToEnd()
  func streamDidClose()
  /// Asks for an orderly end. It may be called many times.
  func serverWillStop()
}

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
