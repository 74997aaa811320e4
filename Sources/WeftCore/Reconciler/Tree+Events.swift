extension Tree {
  /// Runs a node's handlers for an event, and returns how many of them went on as tasks.
  ///
  /// `onEnd` is called as each of those ends. They are never cancelled: work that a visitor asked
  /// for finishes even if its view or its tab goes away.
  ///
  /// An event that the page does not allow, as on a disabled button, only calls `onRefusal`.
  package func dispatch(
    _ event: String, values: [String], to id: Int, onEnd: @escaping () -> Void,
    onRefusal: () -> Void = {}
  ) throws(MalformedEvent) -> Int {
    var result: Result<Int?, MalformedEvent> = .success(0)
    keeper?.noteEvent()
    screening(event, values: values, on: id) {
      result = Result { () throws(MalformedEvent) in
        try runHandlers(for: event, values: values, on: id, onEnd: onEnd)
      }
    }
    if let started = try result.get() { return started }
    onRefusal()
    return 0
  }

  /// Returns nil for an event that is refused.
  private func runHandlers(
    for event: String, values: [String], on id: Int, onEnd: @escaping () -> Void
  ) throws(MalformedEvent) -> Int? {
    guard let block = id == 0 ? root : listeners[id] else { return 0 }
    var values = values
    var handlers = id == 0 ? pageHandlers[event].map { [$0] } ?? [] : []
    if id != 0, let index = block.indexOfListener(id) {
      handlers = block.handlerIndices(for: event, at: index).map { block.handlers[$0] }
      if !handlers.isEmpty {
        let element = PageNode(NodeReference(block, index: index))
        guard let admitted = admit(event, values: values, on: element) else { return nil }
        values = admitted
      }
    }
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

  /// Whether node `id` is mounted and listens for anything.
  package func isListening(_ id: Int) -> Bool { id == 0 || listeners[id] != nil }
}

extension Block {
  /// The indices in `handlers` of those that node `id` has for `event`.
  func handlerIndices(for event: String, on id: Int) -> [Int] {
    indexOfListener(id).map { handlerIndices(for: event, at: $0) } ?? []
  }

  func indexOfListener(_ id: Int) -> Int? {
    shape.listeningNodes.first { nodeID(at: $0) == id }
  }

  fileprivate func handlerIndices(for event: String, at index: Int) -> [Int] {
    let node = shape.nodes[index]
    return node.triggers.indices.filter { node.triggers[$0].name == event }
      .map { node.firstHandler + $0 }
  }
}
