extension Tree {
  /// Runs a node's handlers for an event, and returns how many of them went on as tasks.
  ///
  /// `onEnd` is called as each of those ends. They are never cancelled: work that a visitor asked
  /// for finishes even if its view or its tab goes away.
  package func dispatch(
    _ event: String, values: [String], to id: Int, onEnd: @escaping () -> Void
  ) throws(MalformedEvent) -> Int {
    keeper?.noteEvent()
    guard let block = id == 0 ? root : listeners[id] else { return 0 }
    let handlers =
      id == 0 ? pageHandlers[event].map { [$0] } ?? [] : block.handlers(for: event, on: id)
    latestEventBlock = block
    var started = 0
    for handler in handlers where block.isMounted {
      do {
        guard let rest = try handler(values) else { continue }
        started += 1
        startHandler(at: block, for: event, rest) { [self] in
          keeper?.noteEvent()
          onEnd()
        }
      } catch let error as MalformedEvent {
        throw error
      } catch {
        fail(error, at: block)
      }
    }
    return started
  }

  /// The name of the view that renders the listening node `id`.
  package func viewName(of id: Int) -> String { listeners[id]?.viewName ?? "the page" }

  /// Returns false if the element takes no such event, as a disabled one takes no click.
  package func allows(_ event: String, on element: PlacedNode) -> Bool {
    eventFilter?(event, element) ?? true
  }
}

extension TreeWriter {
  /// Whether ``filterEvents(with:)`` has been called in this tree.
  package var filtersEvents: Bool { tree.eventFilter != nil }

  /// Has the tree ask `filter` whether an element takes an event, from here on.
  package func filterEvents(with filter: @escaping (_ event: String, PlacedNode) -> Bool) {
    tree.eventFilter = filter
  }
}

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

  fileprivate func handlers(for event: String, on id: Int) -> [Handler] {
    handlerIndices(for: event, on: id).map { storage[action: $0].handler }
  }
}
