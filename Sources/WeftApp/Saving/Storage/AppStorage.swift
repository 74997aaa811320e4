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
