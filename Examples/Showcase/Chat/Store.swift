import Weft

/// A store in the style of Redux: actions go in, a reducer applies them, and states come out.
/// Views need nothing from it but an `AsyncSequence`.
final class Store<State: Sendable, Action>: Sendable {
  private struct Storage {
    var state: State
    var observers: [Int: AsyncStream<State>.Continuation] = [:]
    var lastID = 0
  }

  private let storage: Shared<Storage>
  private let reducer: @Sendable (inout State, Action) -> Void

  init(_ state: State, reducer: @escaping @Sendable (inout State, Action) -> Void) {
    storage = Shared(Storage(state: state))
    self.reducer = reducer
  }

  /// The current state, and then each later one. A slow reader skips to the newest.
  var states: AsyncStream<State> {
    AsyncStream(bufferingPolicy: .bufferingNewest(1)) { observer in
      let id = storage.update { storage in
        storage.lastID += 1
        storage.observers[storage.lastID] = observer
        observer.yield(storage.state)
        return storage.lastID
      }
      observer.onTermination = { [storage] _ in
        // A cancellation holds its task's lock, which a `yield` under the store's lock may need.
        Task { storage.update { $0.observers[id] = nil } }
      }
    }
  }

  func send(_ action: Action) {
    storage.update { storage in
      reducer(&storage.state, action)
      for observer in storage.observers.values { observer.yield(storage.state) }
    }
  }
}
