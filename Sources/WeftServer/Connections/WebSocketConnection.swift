/// An open WebSocket. Use it only on ``loop``.
///
/// While idle it holds no buffer, timer or task.
package final class WebSocketConnection: @unchecked Sendable {
  private enum Liveness {
    case active, idle, pinged
  }

  private struct Move {
    let destination: EventLoop
    let completion: @Sendable (WebSocketConnection) -> Void
  }

  /// With more output than this waiting, messages that would only cause more are not read.
  private static let backedUpSize = 256 << 10
  /// The bytes of messages that one socket may have handled before the loop's others get a turn.
  private static let turnSize = 64 << 10
  /// What a message counts for beside its bytes.
  private static let messageCost = 1 << 10

  package private(set) var loop: EventLoop

  /// The socket holds its handler strongly until it has told the handler of the close.
  package var handler: (any WebSocketHandler)? {
    didSet { reportCloseIfNeeded() }
  }

  /// The stream is `nil` once the socket has closed, and while it moves between loops.
  private var stream: TCPStream?
  private var parser: WebSocketParser
  private let limits: ServerLimits
  /// The terms of compression, or `nil` if messages are not compressed.
  private let terms: DeflateTerms?
  private var liveness = Liveness.active
  /// Whether delivery waits for a flush or for its next turn.
  private var isPaused = false
  private var pendingMove: Move?

  init(stream: TCPStream, unread: [UInt8], terms: DeflateTerms?, limits: ServerLimits) {
    self.stream = stream
    self.terms = terms
    self.limits = limits
    loop = stream.loop
    parser = WebSocketParser(messageSizeLimit: limits.app.messageSize)
    parser.append(unread)
    stream.delegate = self
  }

  /// Sends a message of valid UTF-8, unless the socket has closed.
  ///
  /// A peer that is already too far behind is dropped instead.
  package func send(text: [UInt8]) {
    send(.text(text), terms: terms == nil || FrameSecrets.areIn(text) ? nil : terms)
  }

  /// Sends a binary message, on the same conditions as a text.
  package func send(binary: [UInt8]) {
    send(.binary(binary), terms: terms)
  }

  private func send(_ message: WebSocketMessage, terms: DeflateTerms?) {
    guard let stream else { return }
    guard stream.queuedByteCount <= limits.app.queuedOutputSize else { return drop() }
    guard let terms else { return stream.write(message.encoded) }
    stream.write(message.encoded(by: loop.deflater, under: terms))
  }

  /// Closes the socket after what has been sent. No more messages are delivered.
  package func close(code: UInt16, reason: String) {
    finish(with: .close(code: code, reason: reason))
  }

  // MARK: Receiving

  /// Hands over the messages that have arrived, for as long as the socket is able to.
  func deliverMessages() {
    var cost = 0
    while let stream, pendingMove == nil, !isPaused {
      guard cost < Self.turnSize else { return pauseUntilNextTurn(stream) }
      guard stream.queuedByteCount <= Self.backedUpSize else { return pauseUntilFlushed(stream) }
      do {
        guard let message = try parser.next(inflater: terms == nil ? nil : loop.inflater) else {
          return stream.hasInputEnded ? finish(with: nil) : stream.resumeReading()
        }
        cost += Self.messageCost + handle(message)
      } catch {
        close(code: error.code, reason: error.reason)
      }
    }
  }

  /// Handles a message, and returns the size of its data.
  private func handle(_ message: WebSocketMessage) -> Int {
    liveness = .active
    switch message {
    case .text(let text):
      handler?.received(text: text)
      return text.count
    case .binary(let bytes):
      if handler?.received(binary: bytes) != true {
        close(code: CloseCode.unsupportedData, reason: "Messages must be text.")
      }
      return bytes.count
    case .ping(let payload): stream?.write(WebSocketMessage.pong(payload).encoded)
    case .pong: liveness = .idle
    case .close(let code, _): finish(with: .close(code: code, reason: ""))
    }
    return 0
  }

  private func pauseUntilNextTurn(_ stream: TCPStream) {
    isPaused = true
    stream.pauseReading()
    // Any move is asked for later, so this runs before the socket leaves the loop.
    loop.execute { [self] in
      isPaused = false
      deliverMessages()
    }
  }

  private func pauseUntilFlushed(_ stream: TCPStream) {
    isPaused = true
    stream.pauseReading()
    stream.whenFlushed { [self] in
      // A socket that has closed meanwhile may be on another loop by now.
      guard stream.delegate != nil else { return }
      isPaused = false
      deliverMessages()
    }
  }

  /// Pings a peer that has been silent since the last call, and drops one that has not answered.
  fileprivate func checkLiveness() {
    // A ping would wait behind the output, which the stream's own time-out is watching.
    guard let stream, stream.isFlushed else {
      liveness = .active
      return
    }
    switch liveness {
    case .active:
      liveness = .idle
    case .idle:
      liveness = .pinged
      stream.write(WebSocketMessage.ping([]).encoded)
    case .pinged:
      drop()
    }
  }

  // MARK: Moving

  /// Moves the socket, with its unread input, to another loop, and calls `then` there.
  ///
  /// No message is delivered in between, and the caller must leave the socket alone from the end
  /// of its current work until `then`. That always runs; if the socket was lost on the way, the
  /// handler that it leaves in place is told so afterwards.
  package func move(to loop: EventLoop, then: @escaping @Sendable (WebSocketConnection) -> Void) {
    if let earlier = pendingMove {
      pendingMove = Move(destination: earlier.destination) { socket in
        earlier.completion(socket)
        socket.move(to: loop, then: then)
      }
      return
    }
    pendingMove = Move(destination: loop, completion: then)
    stream?.pauseReading()
    // The caller's stack must unwind before another thread may touch the socket.
    self.loop.execute { [self] in
      if let stream { stream.whenFlushed(depart) } else { depart() }
    }
  }

  private func depart() {
    guard let destination = pendingMove?.destination else { return }
    guard destination !== loop else { return loop.execute { self.arrive(with: nil, to: nil) } }
    stream?.delegate = nil
    let peer = stream?.peer
    let socket = stream.take()?.detach()
    loop = destination
    destination.execute { self.arrive(with: socket, to: peer) }
  }

  private func arrive(with socket: Descriptor?, to peer: Peer?) {
    if let socket, let peer {
      stream = try? TCPStream(adopting: socket, to: peer, on: loop, limits: limits)
      stream?.delegate = self
    }
    pendingMove.take()?.completion(self)
    reportCloseIfNeeded()
    deliverMessages()
  }

  // MARK: Closing

  private func finish(with lastMessage: WebSocketMessage?) {
    if let lastMessage { stream?.write(lastMessage.encoded) }
    stream?.finish()
    forgetStream()
  }

  private func drop() {
    stream?.delegate = nil
    stream?.close()
    forgetStream()
  }

  private func forgetStream() {
    stream = nil
    parser = WebSocketParser()
    reportCloseIfNeeded()
  }

  /// During a move the report waits for the arrival, since it must follow the completion.
  private func reportCloseIfNeeded() {
    guard stream == nil, pendingMove == nil, handler != nil else { return }
    loop.execute { [self] in
      guard pendingMove == nil, let handler else { return }
      self.handler = nil
      handler.closed()
    }
  }
}

extension WebSocketConnection: StreamDelegate {
  func streamDidRead(_ bytes: UnsafeRawBufferPointer) {
    // Part of a long message is a sign of life too.
    liveness = .active
    parser.append(bytes)
    deliverMessages()
  }

  func streamDidReadToEnd() {
    deliverMessages()
  }

  func streamDidClose() {
    forgetStream()
  }

  func serverWillStop() {
    close(code: CloseCode.goingAway, reason: "The server is stopping.")
  }
}

extension EventLoop {
  /// Checks that the loop's WebSockets are alive. One sweep saves keeping a timer for each.
  func checkWebSockets() {
    for stream in streams { (stream.delegate as? WebSocketConnection)?.checkLiveness() }
  }
}

/// Receives what happens on a WebSocket, on the socket's loop.
package protocol WebSocketHandler: AnyObject {
  /// A whole message of valid UTF-8.
  func received(text: [UInt8])

  /// Returns whether binary messages are welcome. By default one closes the socket.
  func received(binary: [UInt8]) -> Bool

  /// The socket calls this exactly once when it closes, and never from inside one of its own
  /// methods.
  func closed()
}

extension WebSocketHandler {
  package func received(binary: [UInt8]) -> Bool { false }
}
