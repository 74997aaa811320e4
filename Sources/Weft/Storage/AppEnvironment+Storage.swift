import WeftSQLite

extension AppEnvironment {
  /// Puts the seal around the store that start-up has set, or else around SQLite in `data`.
  ///
  /// A folder that cannot be used is logged and done without, since pages work all the same. One
  /// that is full is used once it has room.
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
    var secret = given ?? DataFolder.randomSecret()
    var store = self.sessionStore
    var failure: (any Error)?
    do { secret = try given ?? data.secret(orElse: secret) } catch { failure = error }
    if store == nil {
      let file = SQLiteSessionStore(path: data.databasePath, clock: self.clock, log: log) {
        [secret] in
        // The folder may have been full at start-up, or deleted since.
        if given == nil { _ = try data.secret(orElse: secret) } else { try data.make() }
      }
      do { try await file.check() } catch { failure = error }
      if failure == nil || !(failure is BackEndError || data.isOutOfReach) {
        store = file
        closeStore = { await file.close() }
        if let failure = failure.take() {
          log.warning("\(failure) Saving starts once that is mended.")
        }
      }
    }
    if let failure {
      hasStandInStore = true
      log.warning(
        "\(failure) State will not outlast this process; --data-dir names another folder.")
    }
    let open = store ?? MemorySessionStore()
    let current = secret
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
