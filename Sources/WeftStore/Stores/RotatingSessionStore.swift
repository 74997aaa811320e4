/// Finds the records that an earlier secret sealed, and moves each to the current one at its next
/// claim or write.
package struct RotatingSessionStore: SessionStore {
  private let current: any SessionStore
  private let earlier: [any SessionStore]

  /// Each store is the same one behind another secret's seal.
  package init(current: any SessionStore, earlier: [any SessionStore]) {
    self.current = current
    self.earlier = earlier
  }

  package func claim(_ key: String, lifetime: Duration) async throws -> StoredRecord {
    var record = try await current.claim(key, lifetime: lifetime)
    guard record.values.isEmpty, let store = try await find(key)?.store else { return record }
    // The claim shuts out a process that still has the earlier secret as its own.
    let old = try await store.claim(key, lifetime: lifetime)
    record.values = old.values
    _ = try await current.write([
      RecordChange(key: key, owner: record.owner, values: old.values, lifetime: lifetime)
    ])
    let removals = old.values.mapValues { _ -> [UInt8]? in nil }
    _ = try await store.write([
      RecordChange(key: key, owner: old.owner, values: removals, lifetime: lifetime)
    ])
    return record
  }

  package func read(_ key: String) async throws -> [String: [UInt8]] {
    let values = try await current.read(key)
    return values.isEmpty ? try await find(key)?.values ?? [:] : values
  }

  package func write(_ changes: [RecordChange]) async throws -> WriteOutcome {
    var changes = changes
    for (index, change) in changes.enumerated() where change.owner == nil {
      guard let (store, values) = try await find(change.key) else { continue }
      if try await current.read(change.key).isEmpty {
        changes[index].values.merge(values.mapValues(Optional.some)) { own, _ in own }
      }
      // What is removed must not show through again.
      var removal = change
      removal.values = change.values.filter { $0.value == nil }
      if !removal.values.isEmpty { _ = try await store.write([removal]) }
    }
    return try await current.write(changes)
  }

  private func find(
    _ key: String
  ) async throws -> (store: any SessionStore, values: [String: [UInt8]])? {
    for store in earlier {
      let values = try await store.read(key)
      if !values.isEmpty { return (store, values) }
    }
    return nil
  }
}
