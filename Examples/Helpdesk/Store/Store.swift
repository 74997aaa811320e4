import Weft

/// All that the helpdesk keeps. Its methods block, so it has a thread away from the event loops.
actor Store {
  nonisolated let path: String
  private var connection: Database?
  private let executor = BlockingExecutor()

  nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  init(path: String) {
    self.path = path
  }

  /// It opens at its first use, which is on the store's thread.
  var database: Database {
    get throws {
      if let connection { return connection }
      let opened = try Database(path: path)
      try opened.run(script: schema)
      try opened.updateIndex()
      connection = opened
      return opened
    }
  }
}

extension EnvironmentValues {
  private enum StoreKey: EnvironmentKey {
    static let defaultValue = Recorded(Store(path: ":memory:"))
  }

  var store: Recorded<Store> {
    get { self[StoreKey.self] }
    set { self[StoreKey.self] = newValue }
  }
}
