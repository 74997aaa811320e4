import WeftFoundation

/// Passes a request on to the node that its address names, over the cluster's link.
///
/// So the requests of an upload, a download or a polling page may reach any node.
final class Relay: Sendable {
  private struct Answer: Codable {
    var status = HTTPStatus.ok.code
    var headers: [[String]] = []
    var body = Data()
    /// What is left of a large body, which the asker fetches piece by piece.
    var rest: Range<Int>?
  }

  private enum Content: Codable {
    case request(method: String, target: String, headers: [[String]], body: Data, isPoll: Bool)
    case piece(ofAnswer: String, Range<Int>)
    case answer(Answer)
    /// Says that a poll has arrived, and that its answer will take longer.
    case receipt
  }

  private struct Letter: Codable {
    let id: String
    let sender: String
    let content: Content
  }

  private struct State {
    var awaited: [String: (answer: Completion<Answer>, hasReceipt: Bool)] = [:]
    /// The large bodies that other nodes are fetching, by the id of their request.
    var bodies: [String: (file: FileRegion, lastUse: ContinuousClock.Instant)] = [:]
    var largeCallCount = 0
    var isStopping = false
  }

  private static let pieceSize = 256 << 10
  /// No more large letters are under way than the link can take beside everything else.
  private static let mostLargeCalls = 4
  private static let largestRequest = 2 << 20
  private static let answerTime = Duration.seconds(30)
  /// A page's clicks wait behind a poll, so a node that has crashed has to be noticed soon.
  private static let receiptTime = Duration.seconds(1)
  private static let bodyLifetime = Duration.seconds(90)

  private let hub: SharingHub
  private let state = Locked(State())

  init(on hub: SharingHub) {
    self.hub = hub
  }

  /// Has `respond` answer the requests that other nodes pass on.
  func start(_ respond: @escaping @Sendable (Request) async -> Response?) {
    hub.listen(to: Self.topic(of: NodeName.own)) { [weak self] letter in
      if case .answer(let answer) = letter.content {
        self?.state.withLock { $0.awaited[letter.id] }?.answer.finish(with: answer)
      } else if case .receipt = letter.content {
        self?.state.withLock { $0.awaited[letter.id]?.hasReceipt = true }
      } else {
        Task.detached { [self] in await self?.reply(to: letter, with: respond) }
      }
    }
  }

  /// Gives up the polls that wait on other nodes. Their pages ask again, through another node.
  func beginStop() {
    state.withLock { $0.isStopping = true }
  }

  private static func topic(of node: String) -> Topic<Letter> { Topic("weft.relay.\(node)") }

  // MARK: Asking

  /// Returns the other node that has the address `path`, if there is one.
  func owner(of path: String) -> String? {
    guard
      let prefix = [TransferNames.pathPrefix, PollTable.addressPrefix].first(where: path.hasPrefix)
    else { return nil }
    let name = String(path.dropFirst(prefix.count).prefix(NodeName.length))
    return name.count == NodeName.length && name != NodeName.own && hub.hasPeer(named: name)
      ? name : nil
  }

  func forward(_ request: Request, to node: String, isPoll: Bool, messageSize: Int) async
    -> Response
  {
    guard request.body.count <= Self.largestRequest + messageSize else {
      return .text("The request is too large.", status: .contentTooLarge)
    }
    let id = SecureRandom.token()
    let content = Content.request(
      method: request.method.name, target: request.target,
      headers: request.headers.map { [$0.name, $0.value] },
      body: Data(request.body), isPoll: isPoll)
    let isLarge = request.body.count > Self.pieceSize / 4
    guard
      let answer = await ask(node, content, id: id, isLarge: isLarge, isPoll: isPoll && !isLarge)
    else {
      return .text("The node that has this address does not answer.", status: .serviceUnavailable)
    }
    var response = Response(
      status: HTTPStatus(code: answer.status), headers: Self.headers(answer.headers),
      body: Array(answer.body))
    guard let rest = answer.rest else { return response }
    response.stream = { [self] writer in
      for start in stride(from: rest.lowerBound, to: rest.upperBound, by: Self.pieceSize) {
        let range = start..<min(start + Self.pieceSize, rest.upperBound)
        guard let piece = await ask(node, .piece(ofAnswer: id, range), isLarge: true),
          piece.body.count == range.count
        else {
          throw CancellationError()
        }
        try await writer.write(piece.body)
      }
    }
    return response
  }

  /// Returns nil if the node has gone, or takes too long.
  private func ask(
    _ node: String, _ content: Content, id: String = SecureRandom.token(), isLarge: Bool,
    isPoll: Bool = false
  ) async -> Answer? {
    while isLarge, !startLargeCall() {
      guard (try? await Task.sleep(for: .milliseconds(5))) != nil else { return nil }
    }
    let completion = Completion<Answer>()
    state.withLock { $0.awaited[id] = (completion, false) }
    defer {
      state.withLock { state in
        state.awaited[id] = nil
        if isLarge { state.largeCallCount -= 1 }
      }
    }
    hub.publish(Letter(id: id, sender: NodeName.own, content: content), to: Self.topic(of: node))
    return await withTaskGroup(of: Answer?.self) { group in
      group.addTask { await completion.wait() }
      group.addTask { [self] in
        let deadline = ContinuousClock.now + Self.answerTime
        while (try? await Task.sleep(for: Self.receiptTime)) != nil, hub.hasPeer(named: node),
          .now < deadline
        {
          if isPoll, state.withLock({ $0.isStopping || $0.awaited[id]?.hasReceipt != true }) {
            break
          }
        }
        return nil
      }
      defer { group.cancelAll() }
      return await group.next() ?? nil
    }
  }

  private func startLargeCall() -> Bool {
    state.withLock { state in
      guard state.largeCallCount < Self.mostLargeCalls else { return false }
      state.largeCallCount += 1
      return true
    }
  }

  private static func headers(_ pairs: [[String]]) -> HTTPHeaders {
    HTTPHeaders(pairs.map { ($0.first ?? "", $0.last ?? "") })
  }

  // MARK: Answering

  private func reply(to letter: Letter, with respond: (Request) async -> Response?) async {
    var answer = Answer()
    switch letter.content {
    case .request(let method, let target, let headers, let body, let isPoll):
      let receipt =
        !isPoll
        ? nil
        : Task { [hub] in
          try await Task.sleep(for: Self.receiptTime / 5)
          hub.publish(
            Letter(id: letter.id, sender: NodeName.own, content: .receipt),
            to: Self.topic(of: letter.sender))
        }
      defer { receipt?.cancel() }
      guard
        let request = try? Request(
          method: HTTPMethod(method), target: target, headers: Self.headers(headers),
          body: Array(body)),
        let response = await respond(request)
      else { return }
      answer = self.answer(with: response, id: letter.id)
    case .piece(let id, let range):
      let file = state.withLock { state in
        state.bodies[id]?.lastUse = .now
        let file = state.bodies[id]?.file
        if range.upperBound == file?.range.upperBound { state.bodies[id] = nil }
        return file
      }
      answer.body = Data(await inBackground { file?.read(range) } ?? [])
    case .answer, .receipt:
      return
    }
    hub.publish(
      Letter(id: letter.id, sender: NodeName.own, content: .answer(answer)),
      to: Self.topic(of: letter.sender))
  }

  private func answer(with response: Response, id: String) -> Answer {
    var answer = Answer(
      status: response.status.code, headers: response.headers.map { [$0.name, $0.value] })
    let body = response.body
    guard response.file != nil || body.count > Self.pieceSize / 4 else {
      answer.body = Data(body)
      return answer
    }
    let file = response.file ?? FileRegion(range: body.indices) { Array(body[$0]) }
    answer.rest = file.range
    state.withLock { $0.bodies[id] = (file, .now) }
    Task.detached { [weak self] in
      repeat { try await Task.sleep(for: Self.bodyLifetime) } while self?.keepsBody(id) == true
    }
    return answer
  }

  /// Lets go of a body that nobody fetches any more. Returns whether it is still there.
  private func keepsBody(_ id: String) -> Bool {
    state.withLock { state in
      if state.bodies[id]?.lastUse.duration(to: .now) ?? .zero > Self.bodyLifetime {
        state.bodies[id] = nil
      }
      return state.bodies[id] != nil
    }
  }
}
