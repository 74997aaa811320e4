extension Tree {
  /// Whether node `id` is a form that resets as it is submitted, so that each submit is an entry
  /// of its own and not a repeat.
  package func resetsForm(_ id: Int) -> Bool {
    guard let block = listeners[id], let index = block.indexOfListener(id) else { return false }
    return block.shape.nodes[index].triggers.contains(where: \.resetsForm)
  }
}
