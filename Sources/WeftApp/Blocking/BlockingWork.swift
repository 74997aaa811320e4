import Dispatch

/// Lets a test wait for the work that its page has sent to other threads.
package enum BlockingWork {
  /// A queue that has a group under this key has all such work counted in it.
  package static let groupKey = DispatchSpecificKey<DispatchGroup>()

  static func submit(to queue: DispatchQueue, _ work: @escaping @Sendable () -> Void) {
    queue.async(group: DispatchQueue.getSpecific(key: groupKey), execute: work)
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
