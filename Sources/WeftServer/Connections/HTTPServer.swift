import WeftLibC

/// An HTTP/1.1 and WebSocket server: one listener that deals connections to its loops in turn.
package final class HTTPServer: Sendable {
  private enum State {
    case bound(Descriptor)
    case started
    case stopping(Task<Void, Never>)
  }

  /// The port that was bound, which the system picks when asked for port 0.
  package let port: Int
  /// The event loops, which run from `init` until ``stop()``. There is at least one.
  package let loops: [EventLoop]

  private let limits: ServerLimits
  private let certificate: TLSCertificate?
  private let compressesMessages: Bool
  private let descriptorLimit: Int
  private let state: Locked<State>

  /// Binds the address and starts the loops. Clients wait until ``start(delegate:log:)``.
  ///
  /// With a `certificate`, every connection has TLS.
  package init(
    host: String, port: Int, loops count: Int, limits: ServerLimits = ServerLimits(),
    certificate: TLSCertificate? = nil, compressesMessages: Bool = true
  ) throws(ListenError) {
    // Unless this signal is ignored, a write to a peer that has gone ends the process.
    signal(SIGPIPE, SIG_IGN)
    descriptorLimit = Descriptor.raiseLimit()
    let socket = try ListeningSocket(host: host, port: port)
    var loops: [EventLoop] = []
    do {
      repeat { loops.append(try EventLoop()) } while loops.count < count
    } catch {
      for loop in loops { Task { await loop.stop() } }
      throw ListenError(host: host, port: port, cause: .system(error))
    }
    self.port = socket.port
    self.loops = loops
    self.limits = limits
    self.certificate = certificate
    self.compressesMessages = compressesMessages
    state = Locked(.bound(socket.descriptor))
  }

  /// Starts accepting connections. Only the first call has any effect.
  ///
  /// `log` hears when clients are being turned away.
  package func start(delegate: some ServerDelegate, log: Log? = nil) {
    state.withLock { state in
      guard case .bound(let socket) = state else { return }
      state = .started
      loops[0].execute { self.accept(from: socket, for: delegate, log: log) }
      for loop in loops { loop.execute { self.scheduleSweep(on: loop) } }
    }
  }

  /// Stops accepting, gives responses in flight a moment, closes WebSockets with code 1001, and
  /// ends the loops. Every handler has been told of its close by the time this returns.
  package func stop() async {
    let task = state.withLock { state in
      if case .stopping(let task) = state { return task }
      // The shutdown runs in a task of its own, so that cancelling the caller does not cut it
      // short.
      let task = Task { await shutDown() }
      state = .stopping(task)
      return task
    }
    await task.value
  }

  private func accept(from listener: Descriptor, for delegate: any ServerDelegate, log: Log?) {
    let counter = ConnectionCounter(
      connections: limits.app.connections, descriptors: descriptorLimit, log: log)
    var turn = 0
    // The socket is listening already, so this fails only if the loop has been stopped.
    _ = try? Acceptor(socket: listener, on: loops[0]) { [self] arrival in
      guard case .client(let socket, let address) = arrival else {
        return counter.noteShortage()
      }
      guard let place = counter.place() else { return }
      let loop = loops[turn]
      turn = (turn + 1) % loops.count
      loop.execute { [self] in
        let tls = certificate?.makeSession()
        let peer = Peer(address: address, tls: tls, place: place)
        guard tls != nil || certificate == nil,
          let stream = try? TCPStream(adopting: socket, to: peer, on: loop, limits: limits)
        else { return }
        HTTPConnection(
          stream: stream, delegate: delegate, limits: limits, compressesMessages: compressesMessages
        ).start()
      }
    }
  }

  private func scheduleSweep(on loop: EventLoop) {
    loop.schedule(after: limits.pingInterval) { [self] in
      loop.checkWebSockets()
      scheduleSweep(on: loop)
    }
  }

  private func shutDown() async {
    await loops[0].perform { [self] in
      for handle in loops[0].poller.handles where handle is Acceptor { handle.close() }
    }
    let deadline = ContinuousClock.now + limits.shutdownTimeout
    // A socket that is between loops escapes the first round, so there is always a second.
    _ = await askConnectionsToEnd()
    while await !askConnectionsToEnd(), ContinuousClock.now < deadline {
      try? await Task.sleep(for: .milliseconds(10))
    }
    for loop in loops { await loop.stop() }
  }

  /// Returns whether every connection has ended and handed its last bytes to the kernel.
  private func askConnectionsToEnd() async -> Bool {
    var haveEnded = true
    for loop in loops {
      let isQuiet = await loop.perform {
        let streams = loop.streams
        for stream in streams { stream.delegate?.serverWillStop() }
        return streams.allSatisfy { $0.delegate == nil && $0.isFlushed }
      }
      haveEnded = haveEnded && isQuiet
    }
    return haveEnded
  }
}

/// What an ``HTTPServer`` serves. Every method is called on the loop of the connection concerned.
package protocol ServerDelegate: Sendable {
  /// Answers a request, in a task that prefers `loop`. The server sends the response as it is,
  /// apart from leaving out the body for HEAD.
  func respond(to request: Request, on loop: EventLoop) async -> Response

  /// Whether the request must be a WebSocket handshake, and gets a 4xx if it is not.
  func isWebSocketRoute(_ request: Request) -> Bool

  /// The answer to a well-formed handshake that is not welcome, or `nil` to accept it.
  func refusal(ofUpgrade request: Request) -> Response?

  /// Sets the handler of a new socket. No message is delivered before this returns.
  func opened(_ socket: WebSocketConnection, request: Request)
}
