import WeftCore
import WeftLive

/// A live session, and the document in a browser that it serves.
package final class HostedTab {
  /// What a hello has to match to resume the session.
  struct Key: Hashable {
    let id: String
    /// The value of the cookie `weft-browser`.
    let browser: String
    /// Tells a document from the one that it reloaded as, which keeps its id.
    let tokenHash: Int
    /// Other sites may open an island's socket, so it must never resume a page.
    let isIsland: Bool
  }

  package let session: Session
  let key: Key
  /// The number of the latest hello.
  var attempt: Int
  /// A hash of the cookies that the page's guards last let through.
  var cookieHash: Int
  /// The latest socket, if a user is signed in.
  weak var link: (any SessionLink)?
  fileprivate var parking: Parking?
  fileprivate var isHeld = false

  /// The document's id, or empty if it cannot resume.
  package var id: String { key.id }

  init(session: Session, key: Key, attempt: Int, cookieHash: Int) {
    self.session = session
    self.key = key
    self.attempt = attempt
    self.cookieHash = cookieHash
  }
}

/// A parked tab's place in the queue. It is empty once the tab has left the queue.
private final class Parking {
  var tab: HostedTab?
  let deadline: EnvironmentClock.Instant
  let byteCount: Int

  init(_ tab: HostedTab, until deadline: EnvironmentClock.Instant) {
    self.tab = tab
    self.deadline = deadline
    byteCount = tab.session.retainedByteCount
  }
}

/// Why a session leaves memory.
package enum Eviction {
  /// Its document is gone, broke the protocol, or cannot resume.
  case closed
  /// It was parked for too long, or its loop's budget is spent. The tab may yet come back.
  case expired
  /// Its document has since had another session, here or on another node.
  case superseded
  /// The server is stopping.
  case stopping
}

/// One loop's sessions by tab. Those with no socket are parked, within a time and a budget.
final class TabTable {
  private static let lifetime = Duration.seconds(30 * 60)
  /// For the frames that parked tabs have not acknowledged.
  private static let byteBudget = 64 << 20

  /// Ends a session that has left the table.
  var evict: (HostedTab, Eviction) -> Void = { _, _ in }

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

  func remove(_ tab: HostedTab, because reason: Eviction) {
    unpark(tab)
    if tabs[tab.key] === tab { tabs[tab.key] = nil }
    if exchange(&tab.isHeld, with: false) { count -= 1 }
    evict(tab, reason)
  }

  func removeAll() {
    sweeper?.cancel()
    for tab in tabs.values { remove(tab, because: .stopping) }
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
    if let tab = queue.removeFirst().tab { remove(tab, because: .expired) }
  }
}
