/// Names a value in the environment and gives its default.
///
/// ```swift
/// private enum CurrencyKey: EnvironmentKey { static let defaultValue = "EUR" }
///
/// extension EnvironmentValues {
///   var currency: String {
///     get { self[CurrencyKey.self] }
///     set { self[CurrencyKey.self] = newValue }
///   }
/// }
/// ```
public protocol EnvironmentKey {
  /// The type of the value.
  associatedtype Value

  /// The value where nothing overrides it.
  static var defaultValue: Value { get }
}

/// The values that flow down the view tree without being passed as props.
public struct EnvironmentValues {
  private(set) var overrides = Overrides()
  /// The values that many pages start from. Setting a value for one page then copies none of them.
  private var shared: [ObjectIdentifier: Any] = [:]
  private(set) var scope: EnvironmentScope?

  /// Creates an environment in which every value is its default.
  public init() {}

  init(inheriting scope: EnvironmentScope) {
    self.scope = scope
  }

  /// The value for `key`.
  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get {
      // The entry is unwrapped first, because a missing one would cast to `nil` where the value is
      // an optional.
      guard let found = value(for: ObjectIdentifier(key)), let value = found as? Key.Value else {
        return Key.defaultValue
      }
      return value
    }
    set { overrides[ObjectIdentifier(key)] = .some(newValue as Any) }
  }

  /// The environment's one value of `type`, if it has one. Such a value needs no key.
  package subscript<Value>(ofType type: Value.Type) -> Value? {
    get { value(for: ObjectIdentifier(type)).flatMap { $0 as? Value } }
    set { overrides[ObjectIdentifier(type)] = .some(newValue as Any) }
  }

  func value(for key: ObjectIdentifier) -> Any? {
    overrides[key] ?? shared[key] ?? scope?.value(for: key)
  }

  /// The same values, in the form that is cheapest to add to many times over.
  package var forSharing: Self {
    var values = self
    values.shared = shared.merging(overrides.entries) { $1 }
    values.overrides = Overrides()
    return values
  }
}

extension EnvironmentValues {
  /// The few values that one place sets. A dictionary would take twice the memory.
  struct Overrides {
    private(set) var entries: [(ObjectIdentifier, Any)] = []

    subscript(key: ObjectIdentifier) -> Any? {
      get { entries.firstIndex { $0.0 == key }.map { entries[$0].1 } }
      set {
        entries.removeAll { $0.0 == key }
        guard let newValue else { return }
        entries.reserveCapacity(entries.count + 1)
        entries.append((key, newValue))
      }
    }
  }
}

extension EnvironmentValues {
  private enum ChangeMark {}

  /// Setting a value through its key path calls its getter first, which is no read by a view.
  package var isBeingChanged: Bool { overrides[ObjectIdentifier(ChangeMark.self)] != nil }

  func changed(by change: (inout EnvironmentValues) -> Void) -> Self {
    var values = self
    values.overrides[ObjectIdentifier(ChangeMark.self)] = true
    change(&values)
    values.overrides[ObjectIdentifier(ChangeMark.self)] = nil
    return values
  }
}
