import Dispatch
import WeftApp
import WeftLibC

/// The channels that a node wants. Any thread changes them, and the thread that listens tells the server.
final class RedisChannels: Sendable {
  private struct State {
    var wanted: Set<String> = []
    /// What the server has yet to be told. It is nil while there is no connection.
    var commands: [RedisCommand]?
    var waiters: [String: [DispatchSemaphore]] = [:]
  }

  /// A subscriber waits no longer than this for the server, since it holds up an event loop.
  private static let longestWait = DispatchTimeInterval.milliseconds(50)

  private let state = Locked(State())
  private let ends: (reading: Int32, writing: Int32)

  /// A descriptor that can be read when there are commands to take.
  var alarm: Int32 { ends.reading }

  init() {
    var pair: [Int32] = [-1, -1]
    _ = pipe(&pair)
    for end in pair {
      _ = fcntl(end, F_SETFD, FD_CLOEXEC)
      _ = fcntl(end, F_SETFL, O_NONBLOCK)
    }
    ends = (pair[0], pair[1])
  }

  deinit {
    close(ends.reading)
    close(ends.writing)
  }

  /// Returns once the server has the subscription, unless it is down or slow.
  func add(_ channel: String) {
    let waiter = DispatchSemaphore(value: 0)
    let isConnected = state.withLock { state in
      state.wanted.insert(channel)
      guard state.commands != nil else { return false }
      state.commands?.append(["SUBSCRIBE", channel])
      state.waiters[channel, default: []].append(waiter)
      return true
    }
    guard isConnected else { return }
    ringAlarm()
    _ = waiter.wait(timeout: .now() + Self.longestWait)
  }

  func remove(_ channel: String) {
    state.withLock { state in
      state.wanted.remove(channel)
      state.commands?.append(["UNSUBSCRIBE", channel])
    }
    ringAlarm()
  }

  /// Returns the channels that a new connection has to subscribe to.
  func connect() -> Set<String> {
    state.withLock { state in
      state.commands = []
      return state.wanted
    }
  }

  func disconnect() {
    state.withLock { $0 = State(wanted: $0.wanted) }
  }

  func takeCommands() -> [RedisCommand] {
    var rings = [UInt8](repeating: 0, count: 256)
    _ = read(ends.reading, &rings, rings.count)
    return state.withLock { state in
      state.commands.map { _ in exchange(&state.commands, with: []) ?? [] } ?? []
    }
  }

  func noteSubscribed(to channel: String) {
    for waiter in state.withLock({ $0.waiters.removeValue(forKey: channel) }) ?? [] {
      waiter.signal()
    }
  }

  private func ringAlarm() {
    _ = write(ends.writing, [0] as [UInt8], 1)
  }
}
