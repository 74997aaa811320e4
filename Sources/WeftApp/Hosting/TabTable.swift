/// A parked tab's place in the queue. It is empty once the tab has left the queue.
final class Parking {
  var tab: HostedTab?
  let deadline: EnvironmentClock.Instant
  let byteCount: Int

  init(_ tab: HostedTab, until deadline: EnvironmentClock.Instant) {
    self.tab = tab
    self.deadline = deadline
    byteCount = tab.session.retainedByteCount
  }
}

/// One loop's sessions by tab. Those with no socket are parked, within a time and a budget.
final class TabTable {
  private static let lifetime = Duration.seconds(30 * 60)
  /// For the frames that parked tabs have not acknowledged.
  private static let byteBudget = 64 << 20

  private let executor: SchedulerExecutor
  private let clock: EnvironmentClock
  private var tabs: [HostedTab.Key: HostedTab] = [:]
  /// Oldest first.
  private var queue: ArraySlice<Parking> = []
  private let capacity: Int
  /// Those that cannot resume, and so are not in `tabs`, are counted too.
  private(set) var count = 0
  private(set) var parkedCount = 0
  private var parkedBytes = 0
  private var sweeper: Task<Void, Never>?

  init(scheduler: any Scheduler, clock: EnvironmentClock, capacity: Int) {
    executor = SchedulerExecutor(scheduler)
    self.capacity = max(capacity, 0)
    self.clock = clock
  }

  subscript(key: HostedTab.Key) -> HostedTab? { tabs[key] }

  func add(_ tab: HostedTab) {
    if !tab.id.isEmpty { tabs[tab.key] = tab }
    (tab.isHeld, count) = (true, count + 1)
  }

  /// Every session that has been live leaves memory here.
  func remove(_ tab: HostedTab, refusing violation: ProtocolViolation? = nil) {
    unpark(tab)
    if tabs[tab.key] === tab { tabs[tab.key] = nil }
    if exchange(&tab.isHeld, with: false) { count -= 1 }
    tab.session.close(refusing: violation)
  }

  func removeAll() {
    sweeper?.cancel()
    for tab in tabs.values { remove(tab) }
    queue = []
  }

  func park(_ tab: HostedTab) {
    let parking = Parking(tab, until: clock.now.advanced(by: Self.lifetime))
    tab.parking = parking
    parkedCount += 1
    parkedBytes += parking.byteCount
    // A tab that keeps coming and going leaves an empty place each time.
    if queue.count > 2 * parkedCount + 64 { queue = ArraySlice(queue.filter { $0.tab != nil }) }
    queue.append(parking)
    while parkedCount > capacity || parkedBytes > Self.byteBudget { expireOldest() }
    if sweeper == nil { sweeper = executor.start(sweep) }
  }

  func unpark(_ tab: HostedTab) {
    guard let parking = tab.parking.take() else { return }
    parking.tab = nil
    parkedCount -= 1
    parkedBytes -= parking.byteCount
  }

  private func sweep() async {
    while let deadline = queue.first?.deadline, (try? await clock.sleep(until: deadline)) != nil {
      while let oldest = queue.first, oldest.tab == nil || oldest.deadline <= clock.now {
        expireOldest()
      }
    }
    sweeper = nil
    if queue.isEmpty { queue = [] }
  }

  private func expireOldest() {
    if let tab = queue.removeFirst().tab { remove(tab) }
  }
}
