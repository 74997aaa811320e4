/// What ``AppStorage`` and ``SceneStorage`` are made of.
struct StorageProperty<Value: Codable>: DynamicProperty {
  let key: StorageKey
  /// The default, and the value itself where nothing is saved.
  @State private var local: Value
  @Environment(\.tabState) private var tab

  init(_ initial: Value, key: StorageKey) {
    self.key = key
    _local = State(wrappedValue: initial, saved: false)
  }

  var value: Value {
    get { tab.map { $0.value(for: key, default: local) } ?? local }
    nonmutating set {
      if let tab { tab.set(newValue, for: key, default: local) } else { local = newValue }
    }
  }

  var binding: Binding<Value> {
    guard let slot = tab?.slot(for: key) else { return $local }
    return Binding(source: slot, get: { value }, set: { value = $0 })
  }
}

struct StorageKey: Hashable {
  enum Scope { case scene, browser }

  let scope: Scope
  let name: String
}

/// A stored value. Its stamp tells a tab whether its decoded copy is still the latest.
struct StampedValue: Sendable {
  let value: SavedValue?
  let stamp = UInt64.random(in: 1 ... .max)
}
