/// The named fields of a submitted form, the button that submitted it included.
public struct FormEvent: Sendable {
  private let fields: [(name: String, value: String)]

  init(values: [String]) throws {
    guard values.count.isMultiple(of: 2) else { throw MalformedEvent() }
    fields = stride(from: 0, to: values.count, by: 2).map { (values[$0], values[$0 + 1]) }
  }

  /// The value of the first field with this name.
  public subscript(name: String) -> String? {
    fields.first { $0.name == name }?.value
  }

  /// The values of all fields with this name.
  public func values(for name: String) -> [String] {
    fields.filter { $0.name == name }.map(\.value)
  }
}

extension HTMLEvent<FormEvent> {
  /// A form is submitted. The browser stays on the page.
  public static var submit: Self { Self("submit", decode: FormEvent.init).preventingDefault() }
}

/// What a field holds after an edit.
public struct FieldEvent: Equatable, Codable, Sendable {
  /// Every value: one for a text field, any number for a multiple select, none if unticked.
  public let values: [String]

  /// The text of a field, or the value of the selected option or ticked box.
  public var value: String { values.first ?? "" }

  /// Whether a checkbox or a radio button is ticked.
  public var isChecked: Bool { !values.isEmpty }
}

extension HTMLEvent<FieldEvent> {
  /// Every edit of a field.
  public static var input: Self { Self("input", decode: FieldEvent.init) }
  /// A finished edit: a text field was left, a box ticked or an option picked.
  public static var change: Self { Self("change", decode: FieldEvent.init) }
}
