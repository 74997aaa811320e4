/// Carries elements from any thread to subscribers on event loops, by name.
///
/// Each name has one bounded queue for each loop that listens to it. So a post costs one hop per
/// loop, and a subscriber has no task of its own.
final class Broadcaster<Element: Sendable>: Sendable {
  /// It belongs to its loop, apart from `receive`, which belongs to its domain.
  private final class Subscriber: @unchecked Sendable {
    /// The number of the first element that it has not had.
    var next: Int
    var isActive = true
    var receive: ((Element?) -> Void)?
    private let domain: Domain?
    /// What waits for the domain's turn. It is nil while no job has been scheduled.
    private var inbox: (elements: ArraySlice<Element>, followsLoss: Bool)?

    init(next: Int, domain: Domain?, receive: @escaping (Element?) -> Void) {
      self.next = next
      self.domain = domain
      self.receive = receive
    }

    func deliver(_ elements: ArraySlice<Element>, followsLoss: Bool, limit: Int) {
      guard let earlier = inbox.take() else {
        inbox = (elements, followsLoss)
        if let domain { domain.schedule(takeInbox) } else { takeInbox() }
        return
      }
      var all = earlier.elements
      all += elements
      inbox = (all.suffix(limit), earlier.followsLoss || followsLoss || all.count > limit)
    }

    @Sendable private func takeInbox() {
      guard let (elements, followsLoss) = withLoop({ inbox.take() }) else { return }
      if followsLoss { receive?(nil) }
      for element in elements { receive?(.some(element)) }
    }
  }

  private struct Queue {
    var elements: ArraySlice<Element> = []
    var limit = 1
    /// How many elements have ever been added.
    var end = 0
    var isInterrupted = false
    var hasDropped = false
    var isScheduled = false
  }

  /// One loop's queue and subscribers. All but the queue belongs to the scheduler's thread.
  private final class Lane: @unchecked Sendable {
    let scheduler: any Scheduler
    let queue = Locked(Queue())
    /// Subscribers that have cancelled stay until they are the majority.
    var subscribers: [Subscriber] = []
    var activeCount = 0

    init(scheduler: any Scheduler) {
      self.scheduler = scheduler
    }

    func change(_ change: (inout Queue) -> Void) {
      let wasScheduled = queue.withLock { queue in
        change(&queue)
        defer { queue.isScheduled = true }
        return queue.isScheduled
      }
      if !wasScheduled { scheduler.schedule { self.drain() } }
    }

    private func drain() {
      let taken = queue.withLock { queue in
        defer { queue = Queue(limit: queue.limit, end: queue.end) }
        return queue
      }
      let start = taken.end - taken.elements.count
      for subscriber in subscribers where subscriber.isActive {
        subscriber.deliver(
          taken.elements.dropFirst(max(subscriber.next - start, 0)),
          followsLoss: taken.isInterrupted || subscriber.next < start, limit: taken.limit)
        subscriber.next = taken.end
      }
    }
  }

  private let lanes = Locked<[String: [Lane]]>([:])

  /// Call this, and the function that it returns to cancel, on the scheduler's thread.
  /// `receive` gets nil where elements were lost. At most `limit` of them wait.
  func subscribe(
    to name: String, on scheduler: any Scheduler, limit: Int, receive: @escaping (Element?) -> Void
  ) -> () -> Void {
    let domain = scheduler as? Domain
    let loop = domain?.group.loop ?? scheduler
    return withLoop {
      let lane: Lane = lanes.withLock { lanes in
        if let lane = lanes[name]?.first(where: { $0.scheduler.isCurrent }) { return lane }
        let lane = Lane(scheduler: loop)
        lanes[name, default: []].append(lane)
        return lane
      }
      let end = lane.queue.withLock { queue in
        queue.limit = max(queue.limit, limit)
        return queue.end
      }
      let subscriber = Subscriber(next: end, domain: domain, receive: receive)
      lane.subscribers.append(subscriber)
      lane.activeCount += 1
      let leave = { withLoop { self.remove(subscriber, from: lane, named: name) } }
      domain?.setCleanup(for: subscriber, to: leave)
      return {
        subscriber.receive = nil
        domain?.setCleanup(for: subscriber, to: nil)
        leave()
      }
    }
  }

  /// Adds an element to each queue. A full one drops its oldest. Returns whether one has begun to.
  @discardableResult
  func post(_ element: Element, to name: String) -> Bool {
    var hasBegunToDrop = false
    for lane in lanes.withLock({ $0[name] ?? [] }) {
      lane.change { queue in
        queue.elements.append(element)
        queue.end += 1
        guard queue.elements.count > queue.limit else { return }
        queue.elements.removeFirst()
        if !exchange(&queue.hasDropped, with: true) { hasBegunToDrop = true }
      }
    }
    return hasBegunToDrop
  }

  /// Tells every subscriber that elements may have been lost on their way here.
  func interrupt() {
    for lane in lanes.withLock({ $0 }).values.joined() { lane.change { $0.isInterrupted = true } }
  }

  private func remove(_ subscriber: Subscriber, from lane: Lane, named name: String) {
    guard exchange(&subscriber.isActive, with: false) else { return }
    lane.activeCount -= 1
    if lane.activeCount * 2 < lane.subscribers.count {
      lane.subscribers.removeAll { !$0.isActive }
    }
    guard lane.activeCount == 0 else { return }
    lanes.withLock { lanes in
      let others = lanes[name]?.filter { $0 !== lane } ?? []
      lanes[name] = others.isEmpty ? nil : others
    }
  }
}
