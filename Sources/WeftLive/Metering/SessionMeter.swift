/// Counts and times what the sessions on one event loop do, and holds the limits on each.
///
/// Sessions that have none, as in a test page, are neither timed nor limited.
package final class SessionMeter: WorkTimer {
  package let eventsPerSecond: Int
  package let tasksPerSession: Int
  package let now: () -> ContinuousClock.Instant

  package private(set) var events = 0
  package private(set) var refusedEvents = 0
  package private(set) var renders = Histogram()

  private let blockingTime: Duration
  private let exclusively: (() -> Void) -> Void
  private let blocked: (_ work: String, Duration) -> Void

  /// `blocked` is told of each piece of work that runs for `blockingTime` or more. `exclusively`
  /// runs a change to the counts while no other thread reads them.
  package init(
    eventsPerSecond: Int, tasksPerSession: Int, blockingTime: Duration,
    now: @escaping () -> ContinuousClock.Instant = { .now },
    exclusively: @escaping (() -> Void) -> Void = { $0() },
    blocked: @escaping (_ work: String, Duration) -> Void
  ) {
    self.eventsPerSecond = eventsPerSecond
    self.tasksPerSession = tasksPerSession
    self.blockingTime = blockingTime
    self.now = now
    self.exclusively = exclusively
    self.blocked = blocked
  }

  /// Counts an event whose handlers began at `start`, and have returned.
  func noteEvent(_ activity: Activity, begun start: ContinuousClock.Instant) {
    exclusively { events += 1 }
    finish(activity, begun: start)
  }

  func noteRefusedEvent() {
    exclusively { refusedEvents += 1 }
  }

  package func time(_ activity: Activity, _ work: () -> Void) {
    let start = now()
    work()
    let elapsed = finish(activity, begun: start)
    if activity.isRender { exclusively { renders.record(elapsed) } }
  }

  @discardableResult
  private func finish(_ activity: Activity, begun start: ContinuousClock.Instant) -> Duration {
    let elapsed = start.duration(to: now())
    if elapsed >= blockingTime { blocked(activity.description, elapsed) }
    return elapsed
  }
}

/// How many durations fell under each of a few bounds.
package struct Histogram: Sendable {
  package static let bounds: [Duration] = [
    100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000,
  ].map { .microseconds($0) }

  /// There is a count for each bound, and a last one for the rest. They are not cumulative.
  package private(set) var counts = [Int](repeating: 0, count: bounds.count + 1)
  package private(set) var sum = Duration.zero

  package init() {}

  package mutating func record(_ duration: Duration) {
    counts[Self.bounds.firstIndex { duration <= $0 } ?? Self.bounds.count] += 1
    sum += duration
  }

  package mutating func add(_ other: Histogram) {
    counts = zip(counts, other.counts).map(+)
    sum += other.sum
  }
}
