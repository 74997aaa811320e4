/// Hides keys, names and values from the store behind it, and notices any change to a value.
///
/// Each record has its own key, and each value is bound to its name, so none can be moved.
package struct SealedSessionStore: SessionStore {
  /// The keys of one record.
  private struct Seal {
    let names: SecretKey
    let values: SecretKey

    /// The name goes inside, since its pseudonym cannot be turned back. UTF-8 never has 0xFF.
    func seal(_ value: [UInt8]?, named name: String) -> (pseudonym: String, sealed: [UInt8]?) {
      let pseudonym = names.pseudonym(of: name)
      guard let value else { return (pseudonym, nil) }
      return (pseudonym, values.seal(Array(name.utf8) + [0xFF] + value, context: pseudonym))
    }

    func open(_ sealed: [UInt8], under pseudonym: String) -> (name: String, value: [UInt8])? {
      guard let bytes = values.open(sealed, context: pseudonym),
        let end = bytes.firstIndex(of: 0xFF)
      else { return nil }
      return (String(decoding: bytes[..<end], as: UTF8.self), Array(bytes[(end + 1)...]))
    }
  }

  private let store: any SessionStore
  private let keys: SecretKey
  private let names: SecretKey
  private let values: SecretKey
  private let log: Log

  package init(_ store: any SessionStore, secret: String, log: Log) {
    self.store = store
    self.log = log
    keys = SecretKey(secret: secret, purpose: "record keys 1")
    names = SecretKey(secret: secret, purpose: "value names 1")
    values = SecretKey(secret: secret, purpose: "values 1")
  }

  package func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    let record = try await store.claim(keys.pseudonym(of: key), lifetime: lifetime)
    return StoredRecord(owner: record.owner, values: await open(record.values, of: key))
  }

  package func read(_ key: String) async throws -> [String: [UInt8]] {
    if key == LossRecord.key { return try await store.read(key) }
    return await open(try await store.read(keys.pseudonym(of: key)), of: key)
  }

  package func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    // Writes come from the record store, which is off the event loops already.
    let sealed = changes.map(self.sealed)
    let outcome = try await store.write(sealed)
    func reveal(_ hidden: Set<String>) -> Set<String> {
      Set(zip(changes, sealed).filter { hidden.contains($1.key) }.map(\.0.key))
    }
    return WriteOutcome(refused: reveal(outcome.refused), incomplete: reveal(outcome.incomplete))
  }

  private func seal(of key: String) -> Seal {
    Seal(names: names.derived(for: key), values: values.derived(for: key))
  }

  private func sealed(_ change: RecordChange) -> RecordChange {
    let seal = seal(of: change.key)
    var hidden: [String: [UInt8]?] = [:]
    for (name, value) in change.values {
      let (pseudonym, sealed) = seal.seal(value, named: name)
      hidden.updateValue(sealed, forKey: pseudonym)
    }
    return RecordChange(
      key: keys.pseudonym(of: change.key), owner: change.owner, values: hidden,
      lifetime: change.lifetime)
  }

  private func open(_ sealed: [String: [UInt8]], of key: String) async -> [String: [UInt8]] {
    if sealed.isEmpty { return [:] }
    return await inBackground {
      let seal = self.seal(of: key)
      var opened: [String: [UInt8]] = [:]
      for (pseudonym, bytes) in sealed {
        if let (name, value) = seal.open(bytes, under: pseudonym) {
          opened[name] = value
        } else {
          log.warning("A saved value is corrupt, and was skipped.")
        }
      }
      return opened
    }
  }
}
