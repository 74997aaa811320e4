import WeftFoundation

/// Stands in for the socket of a page that reaches its tab by HTTP requests. Any thread may use it.
///
/// Messages are numbered from 0 in each direction, so a request that comes twice does no harm.
final class PolledLink: SocketOutput, Sendable {
  private struct Closing: Encodable {
    let code: UInt16
    let reason: String
  }

  private struct State {
    /// The messages that the client is not known to have, and the number of the first.
    var output: [[UInt8]] = []
    var firstNumber = 0
    var outputSize = 0
    /// Whether there is output that no answer has carried yet.
    var hasNews = false
    var isClosed = false
    var poll: Completion<Void>?
    var lastRequest = ContinuousClock.now
  }

  /// A poll is answered after this time at the latest, which is well within what proxies allow.
  private static let longestPoll = Duration.seconds(15)

  /// Every request has to come with the same cookie and origin as the first.
  let browser: String?
  let origin: String?
  private let outputLimit: Int
  private let state = Locked(State())
  private let input = Locked<(socket: HostedSocket?, count: Int)>((nil, 0))

  var isPolled: Bool { true }
  var hasNews: Bool { state.withLock { $0.hasNews } }

  init(upgrade: Request, host: AppHost) {
    browser = upgrade.browser
    origin = upgrade.headers["Origin"]
    outputLimit = host.running.limits.queuedOutputSize
    let socket = HostedSocket(upgrade: upgrade, output: self, host: host)
    input.withLock { $0.socket = socket }
  }

  // MARK: The tab's side

  func send(text: [UInt8]) {
    let overflows = state.withLock { state in
      guard state.outputSize <= outputLimit else { return true }
      add(text, to: &state)
      return false
    }
    if overflows { close(code: CloseCode.policyViolation, reason: "The client reads too slowly.") }
  }

  func close(code: UInt16, reason: String) {
    let line = (try? JSONEncoder().encode(Closing(code: code, reason: reason))) ?? Data()
    state.withLock { state in
      add(Array(line), to: &state)
      state.isClosed = true
    }
    // This may be called while a message is being passed on, under the lock.
    Task.detached { self.endSocket() }
  }

  private func add(_ message: [UInt8], to state: inout State) {
    guard !state.isClosed else { return }
    state.output.append(message)
    state.outputSize += message.count
    state.hasNews = true
    state.poll.take()?.finish(with: ())
  }

  // MARK: The client's side

  /// Passes on those of the messages that are new. Returns false if some before them are missing.
  func receive(_ messages: [ArraySlice<UInt8>], startingAt number: Int) -> Bool {
    input.withLock { input in
      guard (0...input.count).contains(number) else { return false }
      for message in messages.dropFirst(input.count - number) {
        input.socket?.receive(bytes: Array(message))
        input.count += 1
      }
      return true
    }
  }

  /// Returns the messages from `number` on, or nil if there is no such number. If it `waits`, it returns
  /// once there are any, another poll has come, or the time is up.
  func messages(from number: Int, waits: Bool) async -> [[UInt8]]? {
    let poll = Completion<Void>()
    let isHeld = state.withLock { state in
      state.lastRequest = .now
      guard (state.firstNumber...state.firstNumber + state.output.count).contains(number) else {
        return false
      }
      state.outputSize -= state.output.prefix(number - state.firstNumber).reduce(0) {
        $0 + $1.count
      }
      state.output.removeFirst(number - state.firstNumber)
      state.firstNumber = number
      state.poll.take()?.finish(with: ())
      if waits, state.output.isEmpty, !state.isClosed { state.poll = poll }
      return state.poll != nil
    }
    if isHeld { await poll.wait() }
    return state.withLock { state in
      guard number == state.firstNumber else { return nil }
      state.hasNews = false
      return state.output
    }
  }

  /// Answers a poll that has waited long enough, and returns how long ago the last one came.
  func tend() -> Duration {
    state.withLock { state in
      let time = state.lastRequest.duration(to: .now)
      if time > Self.longestPoll { state.poll.take()?.finish(with: ()) }
      return time
    }
  }

  /// Says that the client has gone.
  func end() {
    state.withLock { state in
      state.isClosed = true
      state.poll.take()?.finish(with: ())
    }
    endSocket()
  }

  private func endSocket() {
    input.withLock { $0.socket.take() }?.closed()
  }
}
