extension Block {
  /// Returns the positions among the block's actions of those that node `id` has for `event`.
  func handlerIndices(for event: String, on id: Int) -> [Int] {
    guard let index = indexOfListener(id) else { return [] }
    let node = shape.nodes[index]
    return node.triggers.indices.compactMap {
      node.triggers[$0].name == event ? node.firstHandler + $0 : nil
    }
  }

  func indexOfListener(_ id: Int) -> Int? {
    shape.listeningNodes.first { nodeID(at: $0) == id }
  }

  func handlers(for event: String, on id: Int) -> [Handler] {
    handlerIndices(for: event, on: id).map { storage[action: $0].handler }
  }
}

/// The handlers for events of a page as a whole. Most pages have one, and a dictionary for it would
/// take twice the memory.
package struct PageHandlers {
  private var entries: [(event: String, handler: Handler)] = []

  package var events: [String] { entries.map(\.event) }

  package subscript(event: String) -> Handler? {
    get { entries.first { $0.event == event }?.handler }
    set {
      entries.removeAll { $0.event == event }
      if let newValue { entries.append((event, newValue)) }
    }
  }
}
