/// Gathers the readings of a host's loops.
final class Monitor: Sendable {
  private struct State {
    var loops: [HostLoop] = []
    var traffic: @Sendable (Int) -> [MetricsReading.Series: Int] = { _ in [:] }
    var sampler: Task<Void, any Error>?
  }

  private static let lagInterval = Duration.milliseconds(250)

  private let state = Locked(State())

  func watch(
    _ loops: [HostLoop], traffic: @escaping @Sendable (Int) -> [MetricsReading.Series: Int]
  ) {
    state.withLock { ($0.loops, $0.traffic) = (loops, traffic) }
  }

  func stop() {
    state.withLock { exchange(&$0, with: State()) }.sampler?.cancel()
  }

  /// Lag is sampled from the first reading on, so an app that nobody reads never wakes for it.
  func read() async -> MetricsReading {
    let current = state.withLock { state in
      state.sampler = state.sampler ?? Self.sampleLag(of: state.loops)
      return state
    }
    var sum = MetricsReading()
    for (index, loop) in current.loops.enumerated() {
      let reading = await loop.perform {
        var reading = loop.reading
        reading.values.merge(current.traffic(index), uniquingKeysWith: +)
        return reading
      }
      sum.add(reading)
    }
    return sum
  }

  private static func sampleLag(of loops: [HostLoop]) -> Task<Void, any Error> {
    Task.detached {
      while !loops.isEmpty {
        for loop in loops { loop.sampleLag() }
        try await Task.sleep(for: lagInterval)
      }
    }
  }
}

extension EnvironmentValues {
  private enum MonitorKey: EnvironmentKey {
    static var defaultValue: Monitor? { nil }
  }

  var monitor: Monitor? {
    get { self[MonitorKey.self] }
    set { self[MonitorKey.self] = newValue }
  }
}
