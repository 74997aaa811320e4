/// Something that a modifier keeps between renders. It lives as long as the block it is written in.
class Effect {
  unowned let block: Block

  required init(block: Block) {
    self.block = block
  }

  /// Called as soon as the block is unmounted. Returns work for when the renderer has finished.
  func unmount() -> (() -> Void)? { nil }

  /// Runs `action` once the tree has started and its views have settled, if still mounted then.
  final func afterRender(_ action: @escaping () throws -> Void) {
    block.tree.enqueue { [block] in
      guard block.isMounted else { return }
      do { try action() } catch { block.tree.fail(error, at: block) }
    }
  }
}
