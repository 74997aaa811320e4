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
