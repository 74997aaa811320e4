extension View {
  /// Runs `action` once this view is on a live page. It does not run for first paint alone.
  @inlinable
  public func onAppear(perform action: @escaping () throws -> Void) -> some View {
    onChange(of: true, initial: true, action)
  }

  /// Runs `action` when this view leaves a live page, or its tab closes.
  @inlinable
  public func onDisappear(perform action: @escaping () throws -> Void) -> some View {
    EffectView(self) { $0.onDisappear(action) }
  }
}

extension TreeWriter {
  @usableFromInline
  mutating func onDisappear(_ action: @escaping () throws -> Void) {
    effect(DisappearEffect.self).action = action
  }
}

private final class DisappearEffect: Effect {
  var action: () throws -> Void = {}
  private var hasAppeared = false

  required init(block: Block) {
    super.init(block: block)
    afterRender { self.hasAppeared = true }
  }

  override func unmount() -> (() -> Void)? {
    guard hasAppeared else { return nil }
    return { [block, action] in
      do { try action() } catch { block.tree.fail(error, at: block) }
    }
  }
}
