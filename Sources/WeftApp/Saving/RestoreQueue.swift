/// Caps the restores that run at once on a node, since after a restart every tab comes together.
final class RestoreQueue: Sendable {
  /// The right to restore a tab. It lapses by itself, so that a loader that hangs holds up nobody.
  final class Permit: Sendable {
    private let held: Locked<(queue: RestoreQueue, weight: Int, timer: Task<Void, any Error>?)?>

    fileprivate init(of queue: RestoreQueue, weight: Int) {
      held = Locked((queue, weight, nil))
      let timer = Task.detached { [self] in
        try await queue.clock.sleep(for: .seconds(5))
        release()
      }
      held.withLock { $0?.timer = timer }
    }

    func release() {
      guard let (queue, weight, timer) = held.withLock({ $0.take() }) else { return }
      timer?.cancel()
      queue.advance { $0.free += weight }
    }
  }

  private struct Line {
    var free = RestoreQueue.width
    var waiting: ArraySlice<(weight: Int, continuation: CheckedContinuation<Void, Never>)> = []
  }

  static let width = 32
  private static let longestLine = 20_000

  private let clock: EnvironmentClock
  private let line = Locked(Line())

  init(clock: EnvironmentClock) {
    self.clock = clock
  }

  /// Waits for a place, or with `isAlone` for all of them. Returns nil if the line is too long.
  func enter(isAlone: Bool = false) async -> Permit? {
    guard line.withLock({ $0.waiting.count < Self.longestLine }) else { return nil }
    let weight = isAlone ? Self.width : 1
    await withCheckedContinuation { continuation in
      advance { $0.waiting.append((weight, continuation)) }
    }
    return Permit(of: self, weight: weight)
  }

  private func advance(after change: (inout Line) -> Void) {
    var ready: [CheckedContinuation<Void, Never>] = []
    line.withLock { line in
      change(&line)
      while let next = line.waiting.first, next.weight <= line.free {
        line.free -= next.weight
        ready.append(line.waiting.removeFirst().continuation)
      }
      if line.waiting.isEmpty { line.waiting = [] }
    }
    for continuation in ready { continuation.resume() }
  }
}
