/// What a field holds after an edit.
public struct FieldEvent: Equatable, Sendable {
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
