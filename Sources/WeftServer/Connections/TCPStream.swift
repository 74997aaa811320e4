/// The protocol that is being spoken on a stream.
protocol StreamDelegate: AnyObject {
  /// The bytes are valid only during the call.
  func streamDidRead(_ bytes: UnsafeRawBufferPointer)
  /// The peer will send no more, though it may still be reading.
  func streamDidReadToEnd()
  func streamDidClose()
  /// Asks for an orderly end. It may be called many times.
  func serverWillStop()
}

/// A connection's bytes in both directions, with buffered output and an orderly close.
///
/// No method calls the delegate from inside itself, so a delegate is never re-entered.
final class TCPStream: TCPHandle {
  /// Held strongly: an open stream is what keeps its connection alive.
  var delegate: (any StreamDelegate)?

  private let limits: ServerLimits
  /// Whether libuv has a write queued. There is at most one, and `backlog` follows it.
  private var isWriting = false
  private var backlog: [UInt8] = []
  private var flushObservers: [() -> Void] = []
  /// Runs while a write is queued, and again while lingering.
  private var timer: LoopTimer?

  init(adopting socket: Descriptor, on loop: EventLoop, limits: ServerLimits) throws(SystemError) {
    self.limits = limits
    try super.init(on: loop)
    try adopt(socket)
  }

  /// Output that is waiting in this process for the peer to make room.
  var queuedByteCount: Int { unwrittenByteCount + backlog.count }
  var isFlushed: Bool { !isWriting }

  func write(_ bytes: [UInt8]) {
    guard isOpen, !bytes.isEmpty else { return }
    guard !isWriting else {
      backlog += bytes
      return
    }
    let written = tryWrite(bytes)
    guard isOpen, written < bytes.count else { return }
    isWriting = true
    queueWrite(bytes[written...])
    watchForStall()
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
    resumeReading()
    whenFlushed { [self] in
      guard isOpen, !hasInputEnded else { return close() }
      endOutput()
      timer = loop.schedule(after: limits.lingerTimeout, close)
    }
  }

  override func didRead(_ bytes: UnsafeRawBufferPointer) {
    delegate?.streamDidRead(bytes)
  }

  override func didReadToEnd() {
    if let delegate { delegate.streamDidReadToEnd() } else if isFlushed { close() }
  }

  override func didFinishQueuedWrite() {
    timer.take()?.cancel()
    isWriting = false
    let next = backlog
    backlog = []
    write(next)
    if isFlushed { notifyFlushObservers() }
  }

  override func didClose() {
    timer.take()?.cancel()
    isWriting = false
    backlog = []
    delegate.take()?.streamDidClose()
    notifyFlushObservers()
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
    timer = loop.schedule(after: limits.writeTimeout) { [self] in
      if unwrittenByteCount < unwritten { watchForStall() } else { close() }
    }
  }
}

extension EventLoop {
  /// The open streams on this loop. Call it only on the loop.
  var streams: [TCPStream] { poller.handles.compactMap { $0 as? TCPStream } }
}
