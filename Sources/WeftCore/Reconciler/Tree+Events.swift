extension Tree {
  /// Runs a node's handlers for an event, and returns how many of them went on as tasks.
  ///
  /// `onEnd` is called as each of those ends. They are never cancelled: work that a visitor asked
  /// for finishes even if its view or its tab goes away.
  package func dispatch(
    _ event: String, values: [String], to id: Int, onEnd: @escaping () -> Void
  ) throws(MalformedEvent) -> Int {
    var result: Result<Int, MalformedEvent> = .success(0)
    keeper?.noteEvent()
    screening(event, values: values, on: id) {
      result = Result { () throws(MalformedEvent) in
        try runHandlers(for: event, values: values, on: id, onEnd: onEnd)
      }
    }
    return try result.get()
  }

  private func runHandlers(
    for event: String, values: [String], on id: Int, onEnd: @escaping () -> Void
  ) throws(MalformedEvent) -> Int {
    guard let block = id == 0 ? root : listeners[id] else { return 0 }
    let handlers =
      id == 0
      ? pageHandlers[event].map { [$0] } ?? []
      : block.handlerIndices(for: event, on: id).map { block.handlers[$0] }
    latestEventBlock = block
    var started = 0
    for handler in handlers where block.isMounted {
      do {
        guard let rest = try handler(values) else { continue }
        started += 1
        runningHandlers += 1
        _ = startTask(at: block, rest) { [self] in
          runningHandlers -= 1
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

  /// Whether node `id` is mounted and listens for anything.
  package func isListening(_ id: Int) -> Bool { id == 0 || listeners[id] != nil }
}

extension Block {
  /// The indices in `handlers` of those that node `id` has for `event`.
  func handlerIndices(for event: String, on id: Int) -> [Int] {
    guard let index = shape.nodes.indices.first(where: { nodeID(at: $0) == id }) else { return [] }
    let node = shape.nodes[index]
    return node.triggers.indices.filter { node.triggers[$0].name == event }
      .map { node.firstHandler + $0 }
  }
}
