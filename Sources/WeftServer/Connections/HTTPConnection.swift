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
  /// A client that has closed its side may still be reading, and gets an answer that comes this soon.
  private static let halfCloseGrace = Duration.milliseconds(500)

  private let stream: TCPStream
  private let delegate: any ServerDelegate
  private let limits: ServerLimits
  private let compressesMessages: Bool
  private var parser: RequestParser
  private var timeout: (wait: Wait, timer: LoopTimer)?
  /// The request that is being answered, until the kernel has the last byte of its response.
  private(set) var current: (method: HTTPMethod, path: String)?
  /// The task that makes the response, or writes its stream.
  private var task: Task<Void, Never>?
  /// The bytes of the request's body that count against the server's total.
  private var bufferedByteCount: Int?
  private var isLastRequest = false
  private(set) var hasHadRequest = false

  private var loop: EventLoop { stream.loop }
  private var isResponding: Bool { current != nil }
  /// Whether the connection is between two requests.
  var isIdle: Bool { !isResponding && parser.progress == .nothing }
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
    if isResponding { giveUpSoon() } else { readRequest() }
  }

  func streamDidClose() {
    cancelTimeout()
    releaseBody()
    task?.cancel()
  }

  func serverWillStop() {
    isLastRequest = true
    if isIdle { finish() }
  }

  /// Cancels the work for a client that seems to have gone.
  private func giveUpSoon() {
    guard let task else { return }
    loop.schedule(after: Self.halfCloseGrace) { [self] in
      if self.task == task { stream.close() }
    }
  }

  // MARK: Reading

  private func readRequest() {
    guard stream.peer.isServed || isInHandshake else {
      return refuse(HTTPError(.serviceUnavailable, "The server has too many connections."))
    }
    do {
      while true {
        let event = try parser.next()
        if case .request(let request) = event {
          try hold(byteCount: request.body.count)
          return handle(request)
        }
        if bufferedByteCount == nil, let head = parser.pendingHead,
          !delegate.takesBody(of: fromPeer(head))
        {
          // Its answer is an error whatever the body is, so that is never read.
          isLastRequest = true
          return handle(head)
        }
        if case .partOfBody(let count) = parser.progress { try hold(byteCount: count) }
        guard event != nil else { break }
        stream.write(EncodedResponse.continueBytes)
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

  /// Counts the part of a body that has arrived against the total of all connections.
  private func hold(byteCount: Int) throws(HTTPError) {
    let growth = byteCount - (exchange(&bufferedByteCount, with: byteCount) ?? 0)
    guard growth > 0 else { return }
    let total = limits.bufferedByteCount.withLock { total in
      total += growth
      return total
    }
    guard total > limits.app.totalBodySize, byteCount > Self.bodyStepSize else { return }
    throw HTTPError(.serviceUnavailable, "The server is taking in too much data. Please try again.")
  }

  private func releaseBody() {
    if let count = bufferedByteCount.take(), count > 0 {
      limits.bufferedByteCount.withLock { $0 -= count }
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
    current = (request.method, request.path)
    hasHadRequest = true
    let request = fromPeer(request)
    if delegate.isWebSocketRoute(request) { return upgrade(request) }
    task = Task(executorPreference: loop) { [self, loop, request] in
      let response = await delegate.respond(to: request, on: loop)
      loop.execute { self.send(response, to: request) }
    }
    if stream.hasInputEnded { giveUpSoon() }
  }

  private func fromPeer(_ request: Request) -> Request {
    var request = request
    request.clientAddress = stream.peer.address
    request.isSecure = stream.peer.tls != nil
    return request
  }

  private func upgrade(_ request: Request) {
    let terms = compressesMessages ? DeflateTerms(offeredIn: request) : nil
    let handshake = WebSocketHandshake.response(to: request, terms: terms)
    guard handshake.status == .switchingProtocols else { return send(handshake, to: request) }
    if let refusal = delegate.refusal(ofUpgrade: request) { return send(refusal, to: request) }
    releaseBody()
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
    task = nil
    releaseBody()
    if isLastRequest { response.headers["Connection"] = "close" }
    let encoded = EncodedResponse(response, to: request)
    stream.write(encoded.bytes)
    guard let write = encoded.stream, stream.isOpen else { return complete(encoded) }
    task = Task(executorPreference: loop) { [self, loop] in
      let writer = ResponseWriter { try await self.send(piece: encoded.encode(piece: $0)) }
      let isWhole = (try? await write(writer)) != nil
      loop.execute { [self] in
        task = nil
        // The head has gone out, so closing is the only way left to report a failure.
        guard isWhole else { return stream.close() }
        stream.write(encoded.encode(piece: []))
        complete(encoded)
      }
    }
    if stream.hasInputEnded { giveUpSoon() }
  }

  /// Returns once the kernel has the bytes. Any thread may call it.
  private func send(piece: [UInt8]) async throws {
    let isSent = await withCheckedContinuation { continuation in
      loop.execute { [self] in
        // The app may keep a writer past the end of its response.
        guard task != nil else { return continuation.resume(returning: false) }
        stream.write(piece)
        stream.whenFlushed { [stream] in continuation.resume(returning: stream.isOpen) }
      }
    }
    if !isSent { throw CancellationError() }
  }

  private func complete(_ encoded: EncodedResponse) {
    stream.flush(appending: encoded.file) { [self, closes = encoded.closesConnection] in
      // The next request goes through the queue, so that pipelined requests cannot deepen the
      // stack.
      if closes { finish() } else { loop.execute { self.completeResponse() } }
    }
  }

  private func completeResponse() {
    current = nil
    if stream.isOpen, stream.delegate != nil { readRequest() }
  }

  /// Gives up an idle connection without closing it, for another process to take.
  func detach() -> Descriptor? {
    guard isIdle, stream.peer.tls == nil, stream.isFlushed else { return nil }
    cancelTimeout()
    stream.delegate = nil
    return stream.detach()
  }

  private func finish() {
    cancelTimeout()
    releaseBody()
    parser = RequestParser(limits: limits.request)
    stream.finish()
  }
}
