/// Carries elements from any thread to subscribers on event loops, by name.
///
/// Each name has one bounded queue for each loop that listens to it. So a post costs one hop per
/// loop, and a subscriber has no queue or task of its own.
final class Broadcaster<Element: Sendable>: Sendable {
  private final class Subscriber {
    /// The number of the first element that it has not had.
    var next: Int
    var receive: ((Element?) -> Void)?

    init(next: Int, receive: @escaping (Element?) -> Void) {
      self.next = next
      self.receive = receive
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
      for subscriber in subscribers {
        if taken.isInterrupted || subscriber.next < start { subscriber.receive?(nil) }
        for element in taken.elements.dropFirst(max(subscriber.next - start, 0)) {
          subscriber.receive?(.some(element))
        }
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
    let lane: Lane = lanes.withLock { lanes in
      if let lane = lanes[name]?.first(where: { $0.scheduler.isCurrent }) { return lane }
      let lane = Lane(scheduler: scheduler)
      lanes[name, default: []].append(lane)
      return lane
    }
    let end = lane.queue.withLock { queue in
      queue.limit = max(queue.limit, limit)
      return queue.end
    }
    let subscriber = Subscriber(next: end, receive: receive)
    lane.subscribers.append(subscriber)
    lane.activeCount += 1
    return { self.remove(subscriber, from: lane, named: name) }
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
    guard subscriber.receive.take() != nil else { return }
    lane.activeCount -= 1
    if lane.activeCount * 2 < lane.subscribers.count {
      lane.subscribers.removeAll { $0.receive == nil }
    }
    guard lane.activeCount == 0 else { return }
    lanes.withLock { lanes in
      let others = lanes[name]?.filter { $0 !== lane } ?? []
      lanes[name] = others.isEmpty ? nil : others
    }
  }
}
