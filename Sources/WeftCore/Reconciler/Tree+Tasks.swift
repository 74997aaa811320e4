extension Tree {
  /// Starts a task that belongs to the page as a whole, unless the page has closed.
  package func startTask(_ action: @escaping () async throws -> Void) -> Task<Void, Never>? {
    root.map { startTask(at: $0, action) }
  }

  /// Starts work that belongs to no view, and so outlasts a change of root.
  package func startPageTask(_ work: @escaping () async -> Void) -> Task<Void, Never> {
    SchedulerExecutor(scheduler).start(work)
  }

  /// Runs `action` after a delay, on the tree's thread, unless the task is cancelled first.
  package func startTimer(
    for delay: Duration, on clock: EnvironmentClock, _ action: @escaping () -> Void
  ) -> Task<Void, Never> {
    startPageTask {
      if (try? await clock.sleep(for: delay)) != nil { action() }
    }
  }

  /// Starts a task that counts as a running handler until it ends, which a drain waits for.
  @discardableResult
  func startHandler(
    at block: Block, for event: String? = nil, _ action: @escaping () async throws -> Void,
    then end: (() -> Void)? = nil
  ) -> Task<Void, Never> {
    runningHandlers += 1
    return startTask(at: block, for: event, action) { [self] in
      runningHandlers -= 1
      end?()
    }
  }

  func startTask(
    at block: Block, for event: String? = nil, _ action: @escaping () async throws -> Void,
    then end: (() -> Void)? = nil
  ) -> Task<Void, Never> {
    let timed = timer?.scheduler {
      event.map { "The \($0) handler of \(block.viewName)" } ?? "A task of \(block.viewName)"
    }
    let executor = SchedulerExecutor(timed ?? scheduler)
    let views = block.enclosingViews
    for view in views { view.hold() }
    runningTasks += 1
    return executor.start { [self] in
      defer {
        runningTasks -= 1
        for view in views { view.release() }
      }
      do {
        try await action()
      } catch is CancellationError where Task.isCancelled {
        // This is how a task is meant to end when its view goes.
      } catch {
        fail(error, at: block)
      }
      end?()
    }
  }
}
