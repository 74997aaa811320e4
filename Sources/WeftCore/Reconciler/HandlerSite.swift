/// A place in a body, for running a handler that no event of an element there has started.
package struct HandlerSite {
  weak var block: Block?

  /// Runs `action` like any handler: state stays readable, and errors reach the nearest boundary.
  package func run(_ action: @escaping () async throws -> Void) async {
    guard let block else { return }
    await block.tree.startTask(at: block, action).value
  }
}

extension TreeWriter {
  package var handlerSite: HandlerSite { HandlerSite(block: block) }
}

extension Tree {
  /// Runs `action` after a delay, on the tree's thread, unless the task is cancelled first.
  package func startTimer(
    for delay: Duration, on clock: EnvironmentClock, _ action: @escaping () -> Void
  ) -> Task<Void, Never> {
    SchedulerExecutor(scheduler).start {
      if (try? await clock.sleep(for: delay)) != nil { action() }
    }
  }
}
