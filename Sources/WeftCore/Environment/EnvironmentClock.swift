/// The clock that views tell and wait by, so that a test can supply its own time.
///
/// ```swift
/// @Environment(\.clock) var clock
/// …
/// try await clock.sleep(for: .seconds(1))
/// ```
public struct EnvironmentClock: Clock {
  /// A moment on the clock.
  public struct Instant: InstantProtocol, Codable {
    /// The time since the clock's origin. An app's clock counts from the start of 1970, UTC.
    public var sinceOrigin: Swift.Duration

    /// Creates the moment at that distance from the origin.
    public init(sinceOrigin: Swift.Duration) {
      self.sinceOrigin = sinceOrigin
    }

    /// The moment `duration` later.
    public func advanced(by duration: Swift.Duration) -> Instant {
      Instant(sinceOrigin: sinceOrigin + duration)
    }

    /// The time from this moment to `other`.
    public func duration(to other: Instant) -> Swift.Duration { other.sinceOrigin - sinceOrigin }

    /// Whether `lhs` is earlier.
    public static func < (lhs: Instant, rhs: Instant) -> Bool { lhs.sinceOrigin < rhs.sinceOrigin }
  }

  private let currentTime: @Sendable () -> Instant
  private let wait: @Sendable (Duration) async throws -> Void

  /// Creates a clock from a way to tell the time and a way to wait for a duration.
  public init(
    now: @escaping @Sendable () -> Instant,
    sleep: @escaping @Sendable (Swift.Duration) async throws -> Void
  ) {
    currentTime = now
    wait = sleep
  }

  /// The current moment.
  public var now: Instant { currentTime() }

  /// The clock claims no particular resolution.
  public var minimumResolution: Swift.Duration { .zero }

  /// Waits until `deadline`, or throws `CancellationError` when the task is cancelled.
  public func sleep(until deadline: Instant, tolerance: Swift.Duration? = nil) async throws {
    try await wait(now.duration(to: deadline))
  }
}

extension EnvironmentValues {
  private enum ClockKey: EnvironmentKey {
    // The standard library has no calendar time. Apps and static rendering install that.
    static let defaultValue: EnvironmentClock = {
      let origin = ContinuousClock.now
      return EnvironmentClock(
        now: { .init(sinceOrigin: origin.duration(to: .now)) },
        sleep: { try await Task.sleep(for: $0) })
    }()
  }

  /// The clock to tell the time and to sleep by.
  public var clock: EnvironmentClock {
    get { self[ClockKey.self] }
    set { self[ClockKey.self] = newValue }
  }
}

extension Duration {
  package var wholeMilliseconds: Int { Int(clamping: attoseconds / 1_000_000_000_000_000) }
}
