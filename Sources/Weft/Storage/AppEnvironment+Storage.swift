import WeftSQLite

extension AppEnvironment {
  /// Puts the seal around the store that start-up has set, or else around SQLite in `data`.
  ///
  /// A folder that cannot be used is logged and done without, since pages work all the same.
  ///
  /// - Returns: The secret: the one given, or else the folder's.
  @discardableResult
  mutating func sealSessionStore(
    secret given: String?, earlier: [String] = [], data: DataFolder
  ) async throws -> String {
    guard given != nil || self.cluster == nil else {
      throw BackEndError(
        "The nodes of a cluster must share a secret. Run `openssl rand -hex 32` once, and set "
          + "WEFT_SECRET to its output on every node.")
    }
    let log = self.log.withoutRepeats()
    var secret = given
    var store = self.sessionStore
    do {
      secret = try given ?? data.secret()
      if store == nil {
        try data.make()
        let file = SQLiteSessionStore(path: data.databasePath, clock: self.clock, log: log)
        try await file.check()
        store = file
      }
    } catch {
      hasStandInStore = true
      log.warning("\(error) State will not outlast this process; --data-dir names another folder.")
    }
    let open = store ?? MemorySessionStore()
    let current = secret ?? DataFolder.randomSecret()
    func sealed(by secret: String) -> any SessionStore {
      SealedSessionStore(open, secret: secret, log: log)
    }
    self.sessionStore =
      earlier.isEmpty
      ? sealed(by: current)
      : RotatingSessionStore(current: sealed(by: current), earlier: earlier.map(sealed))
    return current
  }
}
