import WeftSQLite

extension AppEnvironment {
  /// Puts the seal around the store that start-up has set, or else around SQLite in `data`.
  ///
  /// A folder that cannot be used is logged and done without, since pages work all the same.
  mutating func sealSessionStore(secret given: String?, data: DataFolder) async throws {
    guard given != nil || self.cluster == nil else {
      throw BackEndError(
        "The nodes of a cluster must share a secret. Run `openssl rand -hex 32` once, and set "
          + "WEFT_SECRET to its output on every node.")
    }
    let log = QuietLog(self.log)
    var (secret, store) = (given, self.sessionStore)
    do {
      secret = try given ?? data.secret()
      if store == nil {
        try data.make()
        let file = SQLiteSessionStore(path: data.databasePath, clock: self.clock, log: log)
        try await file.check()
        store = file
      }
    } catch {
      log.warn("\(error) State will not outlast this process; --data-dir names another folder.")
    }
    self.sessionStore = SealedSessionStore(
      store ?? MemorySessionStore(), secret: secret ?? DataFolder.randomSecret(), log: log)
  }
}
