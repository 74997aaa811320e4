/// A command-line flag of an app, named after its property: `pageSize` is `--page-size`.
///
/// ```swift
/// @Flag(help: "The database file.") var database = "shop.db"
/// ```
///
/// A `Bool` is a switch, and an optional is nil unless given.
@propertyWrapper
public struct Flag<Value: Sendable>: Sendable {
  /// The value is written only while the arguments are parsed, before any other thread sees the app.
  private final class Storage: @unchecked Sendable {
    var value: Value

    init(_ value: Value) {
      self.value = value
    }
  }

  private var storage: Storage
  private let parse: @Sendable (String) -> Value?
  let help: String
  let valueType: Any.Type
  let defaultText: String?

  /// Creates a flag with a default.
  public init(wrappedValue: Value, help: String) where Value: LosslessStringConvertible {
    storage = Storage(wrappedValue)
    parse = { Value(flagText: $0) }
    self.help = help
    valueType = Value.self
    defaultText = wrappedValue is Bool ? nil : wrappedValue.description
  }

  /// Creates a flag that is nil unless given.
  public init<Wrapped: LosslessStringConvertible & Sendable>(help: String) where Value == Wrapped? {
    storage = Storage(nil)
    parse = { Wrapped(flagText: $0).map(Optional.some) }
    self.help = help
    valueType = Wrapped.self
    defaultText = nil
  }

  /// The value that was given, or the default. A test or another host can set it on its own copy
  /// of the app.
  public var wrappedValue: Value {
    get { storage.value }
    set { storage = Storage(newValue) }
  }
}

/// A flag of any value type.
protocol AnyFlag {
  var help: String { get }
  var valueType: Any.Type { get }
  var defaultText: String? { get }

  /// Returns false if `text` is not a value of the flag's type.
  func set(_ text: String) -> Bool
}

extension Flag: AnyFlag {
  func set(_ text: String) -> Bool {
    guard let value = parse(text) else { return false }
    storage.value = value
    return true
  }
}

extension LosslessStringConvertible {
  /// Text is taken as it is. Other values may have stray spaces, or capitals as in `True`.
  init?(flagText text: String) {
    let trimmed = text.squeezed
    guard let value = Self(text) ?? Self(trimmed) ?? Self(trimmed.lowercased()) else { return nil }
    self = value
  }
}
