/// Ends the tabs that have waited too long for a socket, or the oldest when too many wait.
/// One timer serves them all.
final class ExpiryQueue {
  /// A tab's place in the queue. It is empty once the tab has left.
  final class Place {
    fileprivate var tab: LiveTab?
    fileprivate let deadline: EnvironmentClock.Instant
    fileprivate let byteCount: Int

    fileprivate init(_ tab: LiveTab, until deadline: EnvironmentClock.Instant, byteCount: Int) {
      self.tab = tab
      self.deadline = deadline
      self.byteCount = byteCount
    }
  }

  /// The most bytes that the waiting tabs may hold in frames that are not acknowledged.
  private static let byteBudget = 64 << 20

  private(set) var count = 0
  private let lifetime: Duration
  private let capacity: Int
  private let clock: EnvironmentClock
  private let scheduler: any Scheduler
  /// The places, oldest first.
  private var places: ArraySlice<Place> = []
  private var byteCount = 0
  private var timer: Task<Void, Never>?

  init(lifetime: Duration, capacity: Int, clock: EnvironmentClock, scheduler: any Scheduler) {
    self.lifetime = lifetime
    self.capacity = max(capacity, 0)
    self.clock = clock
    self.scheduler = scheduler
  }

  /// Adds a tab. Call ``trim()`` once the tab has noted its place.
  func add(_ tab: LiveTab, byteCount: Int = 0) -> Place {
    let place = Place(tab, until: clock.now.advanced(by: lifetime), byteCount: byteCount)
    // Each tab that has left leaves an empty place behind.
    if places.count > 2 * count + 64 { places = ArraySlice(places.filter { $0.tab != nil }) }
    places.append(place)
    count += 1
    self.byteCount += byteCount
    timer = timer ?? SchedulerExecutor(scheduler).start(endExpiredTabs)
    return place
  }

  func remove(_ place: Place) {
    guard place.tab.take() != nil else { return }
    count -= 1
    byteCount -= place.byteCount
  }

  /// Ends the oldest tabs until the others fit.
  func trim() {
    while count > capacity || byteCount > Self.byteBudget { places.removeFirst().tab?.end() }
  }

  /// Ends a share of the tabs, and returns how many.
  func endOldest(oneIn share: Int) -> Int {
    let before = count
    while count > before - (before + share - 1) / share { places.removeFirst().tab?.end() }
    return before - count
  }

  func endAll() {
    timer?.cancel()
    for place in exchange(&places, with: []) { place.tab?.end() }
  }

  private func endExpiredTabs() async {
    while let deadline = places.first?.deadline, (try? await clock.sleep(until: deadline)) != nil {
      while let oldest = places.first, oldest.tab == nil || oldest.deadline <= clock.now {
        places.removeFirst().tab?.end()
      }
    }
    timer = nil
    if places.isEmpty { places = [] }
  }
}
