import Observation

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
  private(set) var overrides: [EnvironmentEntry] = []
  /// The values that many pages start from. Setting a value for one page then copies none of them.
  private var shared: [EnvironmentEntry] = []
  /// Setting a value through its key path calls its getter first, which is no read by a view.
  package private(set) var isBeingChanged = false
  private(set) var scope: EnvironmentScope?

  /// Creates an environment in which every value is its default.
  public init() {}

  init(inheriting scope: EnvironmentScope) {
    self.scope = scope
  }

  /// The value for `key`.
  @inlinable
  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get { value(for: ObjectIdentifier(key), as: Key.Value.self) ?? Key.defaultValue }
    set { set(newValue, for: ObjectIdentifier(key)) }
  }

  /// The environment's one value of `type`, if it has one. Such a value needs no key.
  @inlinable
  package subscript<Value>(ofType type: Value.Type) -> Value? {
    get { value(for: ObjectIdentifier(type), as: Value?.self) ?? nil }
    set { set(newValue, for: ObjectIdentifier(type)) }
  }

  /// A key always goes with the same type of value.
  @inlinable
  func value<Value>(for key: ObjectIdentifier, as type: Value.Type) -> Value? {
    entry(for: key).map { unsafeDowncast($0, to: TypedEnvironmentEntry<Value>.self).value }
  }

  @inlinable
  mutating func set<Value>(_ value: Value, for key: ObjectIdentifier) {
    set(TypedEnvironmentEntry(key: key, value: value))
  }

  @usableFromInline
  func entry(for key: ObjectIdentifier) -> EnvironmentEntry? {
    overrides.first { $0.key == key } ?? shared.first { $0.key == key } ?? scope?.entry(for: key)
  }

  @usableFromInline
  mutating func set(_ entry: EnvironmentEntry) {
    if let index = overrides.firstIndex(where: { $0.key == entry.key }) {
      overrides[index] = entry
    } else {
      overrides.append(entry)
    }
  }

  /// The same values, in the form that is cheapest to add to many times over.
  package var forSharing: Self {
    var values = self
    values.shared = overrides + shared
    values.overrides = []
    return values
  }

  func changed(by change: (inout EnvironmentValues) -> Void) -> Self {
    var values = self
    values.isBeingChanged = true
    change(&values)
    values.isBeingChanged = false
    return values
  }
}

/// One value in the environment.
@usableFromInline
class EnvironmentEntry {
  @usableFromInline let key: ObjectIdentifier

  @inlinable
  init(key: ObjectIdentifier) {
    self.key = key
  }

  /// Returns whether `other`, which has the same key, has the same value. Nil if there is no telling.
  @usableFromInline
  func isSame(as other: EnvironmentEntry) -> Bool? { nil }
}

@usableFromInline
final class TypedEnvironmentEntry<Value>: EnvironmentEntry {
  @usableFromInline let value: Value

  @inlinable
  init(key: ObjectIdentifier, value: Value) {
    self.value = value
    super.init(key: key)
  }

  @usableFromInline
  override func isSame(as other: EnvironmentEntry) -> Bool? {
    let other = unsafeDowncast(other, to: Self.self).value
    if _isPOD(Value.self), haveSameBytes(value, other) { return true }
    if let value = value as? any Equatable { return value.equals(other) }
    guard let object = value as? any Observable & AnyObject else { return nil }
    return object === other as? any Observable & AnyObject ? true : nil
  }
}

extension Equatable {
  fileprivate func equals(_ other: Any) -> Bool { self == other as? Self }
}
