/// Reads requests from one stream and answers them one at a time. It is confined to its loop.
final class HTTPConnection: StreamDelegate, @unchecked Sendable {
  /// What the client is being timed on. Moving to another value restarts the clock.
  private enum Wait: Equatable {
    case handshake
    case request
    case head
    case body(step: Int)
  }

  private static let bodyStepSize = 16 << 10

  private let stream: TCPStream
  private let delegate: any ServerDelegate
  private let limits: ServerLimits
  private let compressesMessages: Bool
  private var parser: RequestParser
  private var timeout: (wait: Wait, timer: LoopTimer)?
  /// True from the end of a request until the kernel has the last byte of its response.
  private var isResponding = false
  private var isServerStopping = false

  private var loop: EventLoop { stream.loop }
  private var isInHandshake: Bool { stream.peer.tls?.isEstablished == false }

  init(
    stream: TCPStream, delegate: any ServerDelegate, limits: ServerLimits, compressesMessages: Bool
  ) {
    self.stream = stream
    self.delegate = delegate
    self.limits = limits
    self.compressesMessages = compressesMessages
    parser = RequestParser(limits: limits.request)
  }

  func start() {
    stream.delegate = self
    readRequest()
  }

  func streamDidRead(_ bytes: UnsafeRawBufferPointer) {
    parser.append(bytes)
    // Pausing costs system calls, so it waits until a client really does send ahead.
    if isResponding { stream.pauseReading() } else { readRequest() }
  }

  func streamDidReadToEnd() {
    if !isResponding { readRequest() }
  }

  func streamDidClose() {
    cancelTimeout()
  }

  func serverWillStop() {
    isServerStopping = true
    if !isResponding, parser.progress == .nothing { finish() }
  }

  // MARK: Reading

  private func readRequest() {
    guard stream.peer.isServed || isInHandshake else {
      return refuse(HTTPError(.serviceUnavailable, "The server has too many connections."))
    }
    do {
      while let event = try parser.next() {
        switch event {
        case .expectsContinue: stream.write(EncodedResponse.continueBytes)
        case .request(let request): return handle(request)
        }
      }
      if stream.hasInputEnded {
        guard parser.progress == .nothing else {
          return refuse(HTTPError(.badRequest, "The request is incomplete."))
        }
        return finish()
      }
      updateTimeout()
      stream.resumeReading()
    } catch {
      refuse(error)
    }
  }

  private func updateTimeout() {
    let (wait, duration): (Wait, Duration) =
      switch parser.progress {
      case .nothing where isInHandshake: (.handshake, limits.app.handshakeTimeout)
      case .nothing: (.request, limits.app.idleTimeout)
      case .partOfHead: (.head, limits.app.headerTimeout)
      case .partOfBody(let count): (.body(step: count / Self.bodyStepSize), limits.app.bodyTimeout)
      }
    // Empty lines before a request are skipped, and must not buy the client more time.
    guard wait != timeout?.wait, wait != .request || timeout == nil || timeout?.wait == .handshake
    else { return }
    cancelTimeout()
    let timer = loop.schedule(after: duration) { [self] in
      if parser.progress == .nothing { finish() } else { refuse(HTTPError(.requestTimeout)) }
    }
    timeout = (wait, timer)
  }

  private func cancelTimeout() {
    timeout.take()?.timer.cancel()
  }

  // MARK: Answering

  private func handle(_ request: Request) {
    cancelTimeout()
    isResponding = true
    var request = request
    request.clientAddress = stream.peer.address
    request.isSecure = stream.peer.tls != nil
    if delegate.isWebSocketRoute(request) { return upgrade(request) }
    Task(executorPreference: loop) { [self, loop, request] in
      let response = await delegate.respond(to: request, on: loop)
      loop.execute { self.send(response, to: request) }
    }
  }

  private func upgrade(_ request: Request) {
    let terms = compressesMessages ? DeflateTerms(offeredIn: request) : nil
    let handshake = WebSocketHandshake.response(to: request, terms: terms)
    guard handshake.status == .switchingProtocols else { return send(handshake, to: request) }
    if let refusal = delegate.refusal(ofUpgrade: request) { return send(refusal, to: request) }
    stream.write(EncodedResponse(handshake, to: request).bytes)
    let socket = WebSocketConnection(
      stream: stream, unread: parser.takeUnread(), terms: terms, limits: limits)
    delegate.opened(socket, request: request)
    socket.deliverMessages()
  }

  private func refuse(_ error: HTTPError) {
    stream.write(EncodedResponse(.text(error.message, status: error.status), to: nil).bytes)
    finish()
  }

  private func send(_ response: Response, to request: Request) {
    var response = response
    if isServerStopping { response.headers["Connection"] = "close" }
    let encoded = EncodedResponse(response, to: request)
    stream.write(encoded.bytes)
    stream.flush(appending: encoded.file) { [self, closes = encoded.closesConnection] in
      // The next request goes through the queue, so that pipelined requests cannot deepen the
      // stack.
      if closes { finish() } else { loop.execute { self.completeResponse() } }
    }
  }

  private func completeResponse() {
    isResponding = false
    if stream.isOpen, stream.delegate != nil { readRequest() }
  }

  private func finish() {
    cancelTimeout()
    stream.finish()
  }
}
