import WeftFoundation

extension EnvironmentClock {
  package static let system = EnvironmentClock(
    now: { Instant(sinceOrigin: .seconds(Date().timeIntervalSince1970)) },
    sleep: { try await Task.sleep(for: $0) })

  /// The current date and time.
  public var date: Date {
    // Dividing one duration by another can round a whole second down into the one before.
    let (seconds, attoseconds) = now.sinceOrigin.components
    return Date(timeIntervalSince1970: Double(seconds) + Double(attoseconds) / 1e18)
  }
}
