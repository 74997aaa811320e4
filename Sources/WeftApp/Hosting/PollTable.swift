/// Answers the requests of pages whose network lets no WebSocket through. `docs/protocol.md` lists them.
final class PollTable: Sendable {
  private struct State {
    var links: [String: PolledLink] = [:]
    var tending: Task<Void, any Error>?
    var isStopping = false
  }

  static let path = "/_weft/poll"
  /// Starts the address of a link. The rest of it is a secret.
  static let addressPrefix = "/_weft/poll/"
  /// A browser may run the timers of a hidden tab only once a minute.
  private static let longestSilence = Duration.seconds(75)
  private static let tendingInterval = Duration.seconds(5)
  /// How long a stop waits for clients to fetch their last frames.
  private static let farewellTime = Duration.milliseconds(1500)

  private let compresses: Bool
  private let state = Locked(State())

  init(compresses: Bool) {
    self.compresses = compresses
  }

  /// `request` is without the app's prefix.
  func respond(to request: Request, host: AppHost) async -> Response {
    var response: Response
    do {
      guard request.method == .post else { throw HTTPError(.methodNotAllowed) }
      response =
        request.path == Self.path ? try await open(request, host: host) : try await goOn(request)
    } catch {
      let error = error as? HTTPError ?? HTTPError(.badRequest)
      response = .text(error.message, status: error.status)
    }
    response.headers["Cache-Control"] = "no-store, no-transform"
    response.headers["X-Content-Type-Options"] = "nosniff"
    host.running.islands?.share(&response, for: request)
    return response
  }

  private func open(_ request: Request, host: AppHost) async throws -> Response {
    let app = host.running
    guard state.withLock({ !$0.isStopping && $0.links.count < app.limits.connections }) else {
      throw HTTPError(.serviceUnavailable)
    }
    // A client asks whether the server is there before it tries a socket.
    if request.body.isEmpty { return Response(status: .noContent) }

    let target = try request.query("number", as: Int.self).map {
      "\(TabSocket.islandPath)?number=\($0)"
    }
    var upgrade = try Request(
      target: app.prefix.added(to: target ?? TabSocket.path), headers: request.headers,
      clientAddress: request.clientAddress, isSecure: request.isSecure)
    for name in ["Content-Length", "Content-Type", "Referer"] { upgrade.headers[name] = nil }
    if let refusal = host.refusal(ofSocket: upgrade) { return refusal }

    let name = NodeName.own + SecureRandom.token()
    let link = PolledLink(upgrade: upgrade, host: host)
    state.withLock { state in
      state.links[name] = link
      state.tending =
        state.tending
        ?? Task.detached { [weak self] in
          repeat { try await Task.sleep(for: Self.tendingInterval) } while self?.tend() == true
        }
    }
    _ = link.receive([request.body[...]], startingAt: 0)
    let messages = await link.messages(from: 0, waits: true) ?? []
    // The client will never learn the link's name.
    if Task.isCancelled { end(name) }
    return Self.text(lines: [Array(name.utf8)] + messages)
  }

  private func goOn(_ request: Request) async throws -> Response {
    let name = String(request.path.dropFirst(Self.addressPrefix.count))
    guard let link = state.withLock({ $0.links[name] }),
      link.browser == nil || link.browser == request.browser
    else {
      throw HTTPError(.notFound, "This link has ended.")
    }
    guard link.origin == request.headers["Origin"] else {
      throw HTTPError(.forbidden, "The request's Origin is not that of its link.")
    }
    let outOfOrder = HTTPError(.conflict, "The request is out of order.")
    if let number = try request.query("send", as: Int.self) {
      let isInOrder = link.receive(
        request.body.split(separator: UInt8(ascii: "\n")), startingAt: number)
      if try request.query("close", as: Bool.self) == true { end(name) }
      guard isInOrder else { throw outOfOrder }
      return Response(status: .noContent)
    }
    guard let number = try request.query("from", as: Int.self),
      let messages = await link.messages(
        from: number, waits: try request.query("wait", as: Bool.self) == true)
    else { throw outOfOrder }
    let response = Self.text(lines: messages)
    guard compresses, !FrameSecrets.areIn(response.body) else { return response }
    return await response.compressedWithoutBlocking(for: request)
  }

  private static func text(lines: [[UInt8]]) -> Response {
    Response(
      headers: ["Content-Type": "text/plain; charset=utf-8"],
      body: Array(lines.joined(separator: [UInt8(ascii: "\n")])))
  }

  private func end(_ name: String) {
    state.withLock { $0.links.removeValue(forKey: name) }?.end()
  }

  /// Ends the links whose clients have gone. Returns whether any are left.
  private func tend() -> Bool {
    for (name, link) in state.withLock({ $0.links }) where link.tend() > Self.longestSilence {
      end(name)
    }
    return state.withLock { state in
      if state.links.isEmpty { state.tending = nil }
      return state.tending != nil
    }
  }

  /// Lets no more links open.
  func beginStop() {
    state.withLock { $0.isStopping = true }
  }

  /// Ends all links, once their clients have heard that their tabs are closed.
  func finishStop() async {
    let deadline = ContinuousClock.now + Self.farewellTime
    let links = state.withLock { $0.links }
    while links.values.contains(where: \.hasNews), ContinuousClock.now < deadline {
      try? await Task.sleep(for: .milliseconds(20))
    }
    for name in links.keys { end(name) }
    state.withLock { $0.tending.take() }?.cancel()
  }
}
