/// One of a host's threads, with its pages and their measurements.
///
/// Any thread may use `scheduler`, `perform` and `executor`. The rest belongs to the loop's thread.
package final class HostLoop: @unchecked Sendable {
  package let scheduler: any Scheduler
  let pages: PageHost
  private let meter: SessionMeter
  var requests = 0
  private var lag = Histogram()

  init(_ running: RunningApp, scheduler: any Scheduler, index: Int, archive: StateArchive?) {
    let limits = running.limits
    let log = QuietLog(running.environment.log)
    self.scheduler = scheduler
    meter = SessionMeter(
      scheduler: scheduler, eventsPerSecond: limits.eventsPerSecond,
      tasksPerSession: limits.tasksPerSession, blockingTime: limits.blockingTime
    ) { work, time in
      log.warn(
        "\(work) blocked its event loop. Move slow work into `offload`.",
        ["milliseconds": time.milliseconds])
    }
    pages = PageHost(running, scheduler: scheduler, index: index, archive: archive, meter: meter)
  }

  /// Runs a task on the loop, and names it in the warning if it blocks.
  func executor(timing action: String, _ path: String) -> SchedulerExecutor {
    SchedulerExecutor(meter.scheduler { "\(action) \(path.prefix(200))" })
  }

  /// Runs `work` on the loop and returns its result.
  package func perform<Result: Sendable>(_ work: @escaping @Sendable () -> Result) async -> Result {
    await withCheckedContinuation { continuation in
      scheduler.schedule { continuation.resume(returning: work()) }
    }
  }

  /// Notes how long work has to wait for this loop.
  func sampleLag() {
    let start = ContinuousClock.now
    scheduler.schedule { [self] in lag.record(start.duration(to: .now)) }
  }

  var reading: MetricsReading {
    var reading = MetricsReading(renders: meter.renders, lag: lag)
    let tabs = pages.tabs
    reading.values = [
      .connectedSessions: tabs.count - tabs.parkedCount, .parkedSessions: tabs.parkedCount,
      .unclaimedSessions: pages.unclaimed.count, .events: meter.events,
      .refusedEvents: meter.refusedEvents, .requests: requests,
    ]
    return reading
  }
}
