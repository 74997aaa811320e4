/// Items that are put in order under some lock, and then handled in that order outside it.
final class Outbox<Item>: Sendable {
  private let state = Locked<(items: [Item], isFlushing: Bool)>(([], false))

  func add(_ item: Item) {
    state.withLock { $0.items.append(item) }
  }

  /// Handles every item. If another call is at that already, that one handles them instead.
  func flush(_ handle: (Item) -> Void) {
    var items = take(isFlusher: false)
    while !items.isEmpty {
      for item in items { handle(item) }
      items = take(isFlusher: true)
    }
  }

  private func take(isFlusher: Bool) -> [Item] {
    state.withLock { state in
      guard isFlusher || !state.isFlushing else { return [] }
      let items = state.items
      state = ([], !items.isEmpty)
      return items
    }
  }
}
