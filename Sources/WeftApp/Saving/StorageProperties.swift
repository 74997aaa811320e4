/// A value that all tabs of one browser share, and that outlasts them. It is kept on the server.
///
/// ```swift
/// @AppStorage("theme") var theme = Theme.light
/// ```
///
/// It is there at first paint, and setting it re-renders its readers in every tab.
@propertyWrapper
public struct AppStorage<Value: Codable>: DynamicProperty, Equatable {
  private let stored: StorageProperty<Value>

  /// Creates the property. Views that use the same key share the value.
  public init(wrappedValue: Value, _ key: String) {
    stored = StorageProperty(wrappedValue, key: .init(scope: .browser, name: key))
  }

  /// Creates a property that starts as `nil`.
  public init(_ key: String) where Value: ExpressibleByNilLiteral {
    self.init(wrappedValue: nil, key)
  }

  /// The current value.
  public var wrappedValue: Value {
    get { stored.value }
    nonmutating set { stored.value = newValue }
  }

  /// A binding to the value.
  public var projectedValue: Binding<Value> { stored.binding }

  /// Whether both have the same key.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.stored.key == rhs.stored.key }
}

/// A value of one browser tab, which outlasts a reload or a trip to another site.
///
/// ```swift
/// @SceneStorage("draft") var draft = ""
/// ```
///
/// It arrives when the page goes live, just after first paint. A duplicated tab gets a copy.
@propertyWrapper
public struct SceneStorage<Value: Codable>: DynamicProperty, Equatable {
  private let stored: StorageProperty<Value>

  /// Creates the property. Views that use the same key share the value.
  public init(wrappedValue: Value, _ key: String) {
    stored = StorageProperty(wrappedValue, key: .init(scope: .scene, name: key))
  }

  /// Creates a property that starts as `nil`.
  public init(_ key: String) where Value: ExpressibleByNilLiteral {
    self.init(wrappedValue: nil, key)
  }

  /// The current value.
  public var wrappedValue: Value {
    get { stored.value }
    nonmutating set { stored.value = newValue }
  }

  /// A binding to the value.
  public var projectedValue: Binding<Value> { stored.binding }

  /// Whether both have the same key.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.stored.key == rhs.stored.key }
}

/// What ``AppStorage`` and ``SceneStorage`` are made of.
private struct StorageProperty<Value: Codable>: DynamicProperty {
  let key: TabStorage.Key
  /// The default, which is also the value itself where nothing is saved.
  @State private var local: Value
  @Environment(\.tabRecord?.storage) private var storage

  init(_ initial: Value, key: TabStorage.Key) {
    self.key = key
    _local = State(wrappedValue: initial, saved: false)
  }

  var value: Value {
    get { storage.map { $0.value(for: key, default: local) } ?? local }
    nonmutating set {
      if let storage { storage.set(newValue, for: key, default: local) } else { local = newValue }
    }
  }

  var binding: Binding<Value> {
    guard let slot = storage?.slot(for: key) else { return $local }
    return Binding(source: slot, get: { value }, set: { value = $0 })
  }
}
