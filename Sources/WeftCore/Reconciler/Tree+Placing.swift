// Rendering and placing are separate steps: a new subtree is rendered to the end first, so that the
// renderer gets it whole.
extension Tree {
  /// The mounted tree as one insertion. Its ids are the nodes' own only at the start of an epoch.
  package var content: Insertion {
    var subtrees: [Subtree] = []
    root?.collectSubtrees(into: &subtrees)
    portals?.end.collectSubtrees(into: &subtrees)
    return Insertion(subtrees: subtrees, ids: 1..<nextID)
  }

  /// Numbers all nodes afresh and mounts them again, for a renderer that has discarded them.
  /// State and tasks carry on.
  package func startEpoch() {
    guard let root else { return }
    let blocks = [root] + blocksAtEnd
    for block in blocks { block.unplace() }
    nextID = 1
    place(blocks[...])
  }

  /// The content of the portals that follow the root's own.
  var blocksAtEnd: [Block] { portals?.end.blocks ?? [] }

  /// Numbers the nodes of adjacent, unplaced blocks and gives them to the renderer.
  func place(_ blocks: ArraySlice<Block>) {
    guard let first = blocks.first else { return }
    let firstID = nextID
    var placed: [Block] = []
    var subtrees: [Subtree] = []
    for block in blocks {
      block.number(collecting: &placed)
      block.collectSubtrees(into: &subtrees)
    }
    guard nextID > firstID else { return }
    noteChange(around: first)
    let insertion = Insertion(subtrees: subtrees, ids: firstID..<nextID)
    guard let batch = output.mount(insertion, at: first.position) else { return }
    for block in placed { block.batch = batch }
  }

  /// Unmounts adjacent blocks with one call to the renderer.
  func remove(
    _ blocks: ArraySlice<Block>,
    by tearDown: (Block, inout [() -> Void]) -> Void = { $0.unmount(collecting: &$1) }
  ) {
    let siblings = Siblings(spanning: blocks)
    if siblings != nil { noteChange(around: blocks.first) }
    let delay = output.delayOfRemoval { blocks.flatMap(\.outermostNodes) }
    // A portal whose outlet goes too must not take its nodes out of the run beforehand.
    if portals != nil { for block in blocks { block.unplace() } }
    var disappearActions: [() -> Void] = []
    for block in blocks { tearDown(block, &disappearActions) }
    let completion = { [disappearActions] in
      for disappearAction in disappearActions { self.enqueue(disappearAction) }
    }
    guard let siblings else { return completion() }
    guard let delay else { return output.unmount(siblings, completion: completion) }
    output.unmount(siblings) { delay(completion) }
  }
}
