/// Thrown by a bound form's submit handler, to show a message and keep the form as it is.
///
/// ```swift
/// throw FormError("That name is taken.", on: $account.name)
/// ```
public struct FormError: Error, CustomStringConvertible {
  let messages: Confined<[(text: String, source: [AnyHashable]?)]>

  /// Creates a message for the form as a whole.
  public init(_ message: String) {
    messages = Confined([(message, nil)])
  }

  /// Creates a message for the field that is bound to `value`. It goes when the value changes.
  /// If no field is, the message is for the form.
  public init(_ message: String, on value: Binding<some Any>?) {
    messages = Confined([(message, value?.source)])
  }

  /// Joins several messages.
  public init(_ errors: [FormError]) {
    messages = Confined(errors.flatMap(\.messages.value))
  }

  /// The messages.
  public var description: String { messages.value.map(\.text).joined(separator: " ") }
}
