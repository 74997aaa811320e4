import WeftFoundation

/// State that lives in the URL's query, so that it can be shared, reloaded and gone back to.
///
/// ```swift
/// @QueryParameter("q") var search = ""
/// @QueryParameter("page", pushes: true) var page = 1
/// ```
///
/// The default is left out of the URL, and a value that does not parse reads as the default. A
/// write replaces the history entry, or with `pushes` adds one.
@propertyWrapper
public struct QueryParameter<Value>: DynamicProperty {
  @Environment(\.navigator) private var navigator
  private let name: String
  private let pushes: Bool
  private let defaultValue: Value
  private let parse: (String) -> Value?
  private let format: (Value) -> String

  private init(
    _ name: String, _ pushes: Bool, _ defaultValue: Value, parse: @escaping (String) -> Value?,
    format: @escaping (Value) -> String
  ) {
    self.name = name
    self.pushes = pushes
    self.defaultValue = defaultValue
    self.parse = parse
    self.format = format
  }

  /// Binds a string, a number or a `Bool`.
  public init(wrappedValue: Value, _ name: String, pushes: Bool = false)
  where Value: LosslessStringConvertible {
    self.init(name, pushes, wrappedValue, parse: { Value(parameter: $0) }, format: \.description)
  }

  /// Binds an enum by its raw value.
  @_disfavoredOverload
  public init(wrappedValue: Value, _ name: String, pushes: Bool = false)
  where Value: RawRepresentable, Value.RawValue: LosslessStringConvertible {
    self.init(
      name, pushes, wrappedValue, parse: { Value(rawParameter: $0) }, format: \.rawValue.description
    )
  }

  /// Binds an optional string, number or `Bool`. An empty value is nil.
  public init<Wrapped: LosslessStringConvertible>(
    wrappedValue: Value = nil, _ name: String, pushes: Bool = false
  ) where Value == Wrapped? {
    self.init(
      name, pushes, wrappedValue,
      parse: { $0.isEmpty ? .some(nil) : Wrapped(parameter: $0).map(Optional.some) },
      format: { $0?.description ?? "" })
  }

  /// Binds an optional enum by its raw value. An empty value is nil.
  @_disfavoredOverload
  public init<Wrapped: RawRepresentable>(
    wrappedValue: Value = nil, _ name: String, pushes: Bool = false
  ) where Value == Wrapped?, Wrapped.RawValue: LosslessStringConvertible {
    self.init(
      name, pushes, wrappedValue,
      parse: { $0.isEmpty ? .some(nil) : Wrapped(rawParameter: $0).map(Optional.some) },
      format: { $0?.rawValue.description ?? "" })
  }

  /// Binds an optional UUID.
  public init(wrappedValue: Value = nil, _ name: String, pushes: Bool = false)
  where Value == UUID? {
    self.init(
      name, pushes, wrappedValue,
      parse: { $0.isEmpty ? .some(nil) : UUID(uuidParameter: $0).map(Optional.some) },
      format: { $0?.uuidString ?? "" })
  }

  /// The value in the URL, or else the default.
  public var wrappedValue: Value {
    get { navigator?.location.query[name].flatMap(parse) ?? defaultValue }
    nonmutating set {
      let text = format(newValue)
      navigator?.setQuery(
        name, to: text == format(defaultValue) ? nil : text, history: pushes ? .push : .replace)
    }
  }

  /// A binding to the value, for a field or a child view.
  public var projectedValue: Binding<Value> {
    Binding(get: { wrappedValue }, set: { wrappedValue = $0 })
  }
}

extension QueryParameter: Equatable {
  /// Whether both are declared alike, so that a view can still synthesise `Equatable`.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.name == rhs.name && lhs.pushes == rhs.pushes
      && lhs.format(lhs.defaultValue) == rhs.format(rhs.defaultValue)
  }
}

extension QueryParameter: InspectableWrapper {
  package var inspected: Any { wrappedValue }
}
