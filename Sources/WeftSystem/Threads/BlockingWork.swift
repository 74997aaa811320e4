import Dispatch

/// Lets a test wait for the work that its page has sent to other threads.
package enum BlockingWork {
  /// A queue that has a group under this key has all such work counted in it.
  package static let groupKey = DispatchSpecificKey<DispatchGroup>()
  /// Holds the group of the work that a queue is running. Such work may submit more: a task that
  /// calls an actor twice in a row does so without coming back to its page.
  private static let inheritedKey = DispatchSpecificKey<DispatchGroup>()

  /// `queue` must be serial.
  package static func submit(to queue: DispatchQueue, _ work: @escaping @Sendable () -> Void) {
    guard
      let group = DispatchQueue.getSpecific(key: groupKey)
        ?? DispatchQueue.getSpecific(key: inheritedKey)
    else { return queue.async(execute: work) }
    queue.async(group: group) {
      queue.setSpecific(key: inheritedKey, value: group)
      work()
      queue.setSpecific(key: inheritedKey, value: nil)
    }
  }
}

extension DispatchGroup {
  /// Suspends until the group is empty.
  package func finished() async {
    guard wait(timeout: .now()) == .timedOut else { return }
    await withCheckedContinuation { continuation in
      notify(queue: .global()) { continuation.resume() }
    }
  }
}
