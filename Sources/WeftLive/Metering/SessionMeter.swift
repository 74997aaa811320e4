/// Counts and times what the sessions on one event loop do, and holds the limits on each.
///
/// Sessions that have none, as in a test page, are neither timed nor limited.
package final class SessionMeter: WorkTimer {
  package let eventsPerSecond: Int
  package let tasksPerSession: Int
  package let now: () -> ContinuousClock.Instant

  package internal(set) var events = 0
  package internal(set) var refusedEvents = 0
  package private(set) var renders = Histogram()

  private let base: any Scheduler
  private let blockingTime: Duration
  private let blocked: (_ work: String, Duration) -> Void

  /// `blocked` is told of each piece of work that holds the loop for `blockingTime` or more.
  package init(
    scheduler: any Scheduler, eventsPerSecond: Int, tasksPerSession: Int, blockingTime: Duration,
    now: @escaping () -> ContinuousClock.Instant = { .now },
    blocked: @escaping (_ work: String, Duration) -> Void
  ) {
    base = scheduler
    self.eventsPerSecond = eventsPerSecond
    self.tasksPerSession = tasksPerSession
    self.blockingTime = blockingTime
    self.now = now
    self.blocked = blocked
  }

  /// Ends the timing of work that began at `start`.
  @discardableResult
  func finish(_ work: @autoclosure () -> String, begun start: ContinuousClock.Instant) -> Duration {
    let elapsed = start.duration(to: now())
    if elapsed >= blockingTime { blocked(work(), elapsed) }
    return elapsed
  }

  package func timeRender(of view: () -> String, _ render: () -> Void) {
    let start = now()
    render()
    renders.record(finish("Rendering \(view())", begun: start))
  }

  package func scheduler(timing task: @escaping () -> String) -> any Scheduler {
    TimedScheduler(base: base, timing: Confined((self, task)))
  }
}

private struct TimedScheduler: Scheduler {
  let base: any Scheduler
  let timing: Confined<(meter: SessionMeter, task: () -> String)>

  var isCurrent: Bool { base.isCurrent }

  func schedule(_ work: @escaping @Sendable () -> Void) {
    base.schedule { [timing] in
      let (meter, task) = timing.value
      let start = meter.now()
      work()
      meter.finish(task(), begun: start)
    }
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
