/// A value that all tabs of one browser share, and that outlasts them. It is kept on the server.
///
/// ```swift
/// @AppStorage("theme") var theme = Theme.light
/// ```
///
/// It is there at first paint, and setting it re-renders its readers in every tab. What is written
/// while a user is signed in is that user's, unless the scope is ``AppStorageScope/browser``.
@propertyWrapper
public struct AppStorage<Value: Codable>: DynamicProperty, Equatable {
  private let stored: StorageProperty<Value>

  /// Creates the property. Views that use the same key share the value.
  public init(wrappedValue: Value, _ key: String, scope: AppStorageScope = .user) {
    stored = StorageProperty(wrappedValue, key: .init(scope: scope.scope, name: key))
  }

  /// Creates a property whose type has changed. A stored value that is not of today's type, but is
  /// of the one that `migrating` takes, is converted as it is read.
  ///
  /// ```swift
  /// @AppStorage("tags", migrating: { (old: String) in [old] }) var tags: [String] = []
  /// ```
  public init<Old: Decodable>(
    wrappedValue: Value, _ key: String, scope: AppStorageScope = .user,
    migrating: @escaping (Old) throws -> Value
  ) {
    stored = StorageProperty(wrappedValue, key: .init(scope: scope.scope, name: key)) {
      try? migrating($0.decoded(as: Old.self))
    }
  }

  /// Creates a property that starts as `nil`.
  public init(_ key: String, scope: AppStorageScope = .user) where Value: ExpressibleByNilLiteral {
    self.init(wrappedValue: nil, key, scope: scope)
  }

  /// The current value.
  public var wrappedValue: Value {
    get { stored.value }
    nonmutating set { stored.value = newValue }
    nonmutating _modify { yield &stored.value }
  }

  /// A binding to the value.
  public var projectedValue: Binding<Value> { stored.binding }

  /// Whether both have the same key.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.stored.key == rhs.stored.key }
}

/// Whose an ``AppStorage`` value is.
public enum AppStorageScope: Sendable {
  /// Each user who signs in has a value of their own in the browser. Until they set it, they see the
  /// one that was set with nobody signed in.
  case user
  /// The browser has one value, whoever is signed in.
  case browser

  fileprivate var scope: TabStorage.Key.Scope { self == .user ? .user : .browser }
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

  /// Creates a property whose type has changed. A stored value that is not of today's type, but is
  /// of the one that `migrating` takes, is converted as it is read.
  public init<Old: Decodable>(
    wrappedValue: Value, _ key: String, migrating: @escaping (Old) throws -> Value
  ) {
    stored = StorageProperty(wrappedValue, key: .init(scope: .scene, name: key)) {
      try? migrating($0.decoded(as: Old.self))
    }
  }

  /// Creates a property that starts as `nil`.
  public init(_ key: String) where Value: ExpressibleByNilLiteral {
    self.init(wrappedValue: nil, key)
  }

  /// The current value.
  public var wrappedValue: Value {
    get { stored.value }
    nonmutating set { stored.value = newValue }
    nonmutating _modify { yield &stored.value }
  }

  /// A binding to the value.
  public var projectedValue: Binding<Value> { stored.binding }

  /// Whether both have the same key.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.stored.key == rhs.stored.key }
}

/// What ``AppStorage`` and ``SceneStorage`` are made of.
private struct StorageProperty<Value: Codable>: DynamicProperty {
  let key: TabStorage.Key
  private let migrate: ((SavedValue) -> Value?)?
  /// The default, which is also the value itself where nothing is saved.
  @State private var local: Value
  @Environment(\.tabRecord) private var record

  private var storage: TabStorage? { record?.storage }

  init(_ initial: Value, key: TabStorage.Key, migrate: ((SavedValue) -> Value?)? = nil) {
    self.key = key
    self.migrate = migrate
    _local = State(wrappedValue: initial, saved: false)
  }

  private var declaration: TabStorage.Declaration<Value> {
    .init(key: key, initial: local, migrate: migrate)
  }

  var value: Value {
    get {
      guard let storage else { return local }
      return storage.slot(for: key)?.renderedValue(as: Value.self)
        ?? storage.read(declaration).value
    }
    nonmutating set {
      if let storage { storage.write(newValue, as: declaration) } else { local = newValue }
    }
    // A change in place knows what it started from, so it merges with any that came in between.
    nonmutating _modify {
      let storage = storage
      let found = storage?.read(declaration)
      var value = found.map(\.value) ?? local
      defer {
        if let storage {
          storage.write(value, as: declaration, over: found?.origin)
        } else {
          local = value
        }
      }
      yield &value
    }
  }

  var binding: Binding<Value> {
    guard let storage else { return $local }
    let slot = storage.slot(for: key)
    return Binding(
      source: slot ?? storage, signal: slot?.signal,
      get: { slot?.renderedValue(as: Value.self) ?? value }, set: { value = $0 })
  }
}

extension AppStorage: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}

extension SceneStorage: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}
