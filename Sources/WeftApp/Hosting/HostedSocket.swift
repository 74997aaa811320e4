/// The browser's end of a WebSocket that another server holds. Any thread may call its methods.
public protocol SocketPeer: Sendable {
  /// Sends a text message. Messages must arrive in the order of the calls.
  func send(_ text: String)

  /// Closes the socket.
  func close(code: UInt16, reason: String)
}

/// The app's end of a WebSocket that another server holds. Call it in the order that things happen.
public final class HostedSocket: Sendable {
  private enum State {
    case awaitingHello(upgrade: Request)
    case joined(Confined<TabSocket>, HostLoop)
    case closed
  }

  private final class Output: SocketOutput, Sendable {
    let peer: any SocketPeer

    init(_ peer: any SocketPeer) {
      self.peer = peer
    }

    func send(text: [UInt8]) { peer.send(String(decoding: text, as: UTF8.self)) }

    func close(code: UInt16, reason: String) { peer.close(code: code, reason: reason) }
  }

  private let host: AppHost
  private let output: any SocketOutput & Sendable
  private let state: Locked<State>

  convenience init(upgrade: Request, peer: some SocketPeer, host: AppHost) {
    self.init(upgrade: upgrade, output: Output(peer), host: host)
  }

  init(upgrade: Request, output: any SocketOutput & Sendable, host: AppHost) {
    self.host = host
    self.output = output
    // A server that forgot to ask must not let another site in.
    let refusal = host.refusal(ofSocket: upgrade)
    state = Locked(refusal == nil ? .awaitingHello(upgrade: upgrade) : .closed)
    if let refusal { output.close(code: CloseCode.policyViolation, reason: refusal.status.reason) }
  }

  /// Takes a text message from the browser.
  public func receive(_ text: String) {
    receive(bytes: Array(text.utf8))
  }

  func receive(bytes: [UInt8]) {
    guard bytes.count <= host.running.limits.messageSize else {
      closed()
      return output.close(code: CloseCode.messageTooBig, reason: "The message is too large.")
    }
    switch state.withLock({ $0 }) {
    case .awaitingHello(let upgrade): open(with: bytes, upgrade: upgrade)
    case .joined(let link, let loop): loop.scheduler.schedule { link.value.received(text: bytes) }
    case .closed: break
    }
  }

  /// Says that the socket has closed, whichever side closed it.
  public func closed() {
    guard case .joined(let link, let loop) = state.withLock({ exchange(&$0, with: .closed) })
    else { return }
    loop.scheduler.schedule { link.value.closed() }
  }

  private func open(with text: [UInt8], upgrade: Request) {
    let link = Confined(TabSocket(output))
    do {
      let hello = try ClientMessage.Hello(parsing: text)
      let loop = host.loops[host.loopIndex(for: hello)]
      state.withLock { $0 = .joined(link, loop) }
      loop.scheduler.schedule { link.value.open(hello, upgrade: upgrade, in: loop.tabs) }
    } catch {
      closed()
      link.value.refuse(error)
    }
  }
}
