extension EnvironmentClock {
  /// Runs `work` on the caller's executor, and cancels it once `limit` has passed on this clock.
  ///
  /// The work has to heed that by returning, as a sleep or a ``Completion`` does.
  package func withLimit<Value: Sendable>(
    _ limit: Swift.Duration, _ work: @escaping () async -> Value?
  ) async -> Value? {
    let work = Confined(work)
    let deadline = now.advanced(by: limit)
    return await withTaskGroup(of: Value?.self) { group in
      group.addTask { await work.value() }
      group.addTask {
        try? await sleep(until: deadline)
        return nil
      }
      defer { group.cancelAll() }
      return await group.next() ?? nil
    }
  }
}

/// Hands one value from any thread to the one task that waits for it.
package struct Completion<Value: Sendable>: Sendable {
  private let channel = AsyncStream.makeStream(of: Value.self)

  package init() {}

  package func finish(with value: Value) {
    channel.continuation.yield(value)
  }

  /// Waits for the value. Returns nil if the task is cancelled first.
  package func wait() async -> Value? {
    await channel.stream.first { _ in true }
  }
}
