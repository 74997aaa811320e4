/// The app's metrics in Prometheus's text format: `MetricsRoute("/metrics")`.
///
/// Anyone who can reach the path can read them, so guard it or keep it behind the proxy.
public struct MetricsRoute: Routes {
  /// The route as a list of one.
  public let routes: RouteTable

  /// Serves the metrics at `path`.
  public init(_ path: String) {
    routes =
      Route(.get, path) { request in
        let reading = await request.environment.monitor?.read() ?? MetricsReading()
        return Response(
          headers: [
            "Content-Type": "text/plain; version=0.0.4; charset=utf-8", "Cache-Control": "no-store",
          ], body: Array(reading.prometheusText.utf8))
      }.routes
  }
}

/// Gathers the readings of a host's loops.
final class Monitor: Sendable {
  private static let lagInterval = Duration.milliseconds(250)

  private let loops: [HostLoop]
  private let traffic: @Sendable (Int) -> [MetricsReading.Series: Int]
  private let sampler = Locked<Task<Void, any Error>?>(nil)

  init(of loops: [HostLoop], traffic: @escaping @Sendable (Int) -> [MetricsReading.Series: Int]) {
    self.loops = loops
    self.traffic = traffic
  }

  func stop() {
    sampler.withLock { $0 }?.cancel()
  }

  /// Lag is sampled from the first reading on, so an app that nobody reads never wakes for it.
  func read() async -> MetricsReading {
    sampler.withLock { $0 = $0 ?? Self.sampleLag(of: loops) }
    var sum = MetricsReading()
    for (index, loop) in loops.enumerated() {
      let reading = await loop.perform { [traffic] in
        var reading = loop.reading
        reading.values.merge(traffic(index), uniquingKeysWith: +)
        return reading
      }
      sum.add(reading)
    }
    return sum
  }

  private static func sampleLag(of loops: [HostLoop]) -> Task<Void, any Error> {
    Task.detached {
      while true {
        for loop in loops { loop.sampleLag() }
        try await Task.sleep(for: lagInterval)
      }
    }
  }
}

extension EnvironmentValues {
  var monitor: Monitor? {
    get { self[ofType: Monitor.self] }
    set { self[ofType: Monitor.self] = newValue }
  }
}
