extension Tree {
  /// Whether node `id` is a form that resets as it is submitted, so that each submit is an entry
  /// of its own and not a repeat.
  package func resetsForm(_ id: Int) -> Bool {
    guard let block = listeners[id] else { return false }
    return block.shape.listeningNodes.contains { index in
      block.nodeID(at: index) == id
        && block.shape.nodes[index].triggers.contains(where: \.resetsForm)
    }
  }
}
