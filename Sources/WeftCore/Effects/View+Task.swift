extension View {
  /// Runs `action` once this view is on a live page, and cancels it when the view is unmounted.
  ///
  /// It runs on the session's event loop, so it may read and write state freely.
  @inlinable
  public func task(_ action: @escaping () async throws -> Void) -> some View {
    task(id: true, action)
  }

  /// Like ``task(_:)``, but cancels the task and starts it again whenever `id` changes.
  @inlinable
  public func task(id: some Equatable, _ action: @escaping () async throws -> Void) -> some View {
    EffectView(self) { $0.task(id: id, action) }
  }
}

extension TreeWriter {
  @usableFromInline
  mutating func task<ID: Equatable>(id: ID, _ action: @escaping () async throws -> Void) {
    effect(TaskEffect<ID>.self).update(id: id, action: action)
  }
}

private final class TaskEffect<ID: Equatable>: Effect {
  private var id: ID?
  private var task: Task<Void, Never>?

  override var family: String? { "task" }

  func update(id: ID, action: @escaping () async throws -> Void) {
    guard self.id != .some(id) else { return }
    self.id = id
    task?.cancel()
    afterRender { [self] in
      guard self.id == .some(id) else { return }
      follow(.task, id: id) { [self] work in
        guard self.id == .some(id) else { return work?.discard() ?? () }
        task?.cancel()
        let task = block.tree.startTask(at: block, followedBy: work, action)
        self.task = task
        // What feeds the task would otherwise pile up for a dead tab.
        block.tree.owner?.setCleanup(for: self, to: task.cancel)
      }
    }
  }

  override func unmount() -> (() -> Void)? {
    id = nil
    task?.cancel()
    block.tree.owner?.setCleanup(for: self, to: nil)
    return super.unmount()
  }
}
