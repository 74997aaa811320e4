extension HTMLAttribute {
  /// The kinds of `input` and `button`.
  @nonexhaustive
  public enum ControlType: String, Sendable {
    /// A field for one line of text.
    case text, search, email, password, tel, url
    /// A field for a number.
    case number, range
    /// A field for a date or a time.
    case date, time, month, week
    /// A field for a date with a time.
    case datetimeLocal = "datetime-local"
    /// A control that is picked, not typed.
    case checkbox, radio, color, file
    /// A button.
    case button, submit, reset, image
    /// A value that the visitor does not see.
    case hidden
  }

  /// The kind of an `input` or a `button`.
  public static func type(_ type: ControlType) -> Self { Self("type", type.rawValue) }

  /// The name under which a field is submitted, or a `meta` element's name.
  public static func name(_ name: String) -> Self { Self("name", name) }

  /// A field's value. A change is written to the field once the server has seen every edit.
  public static func value(_ value: String) -> Self { Self("value", value) }

  /// Ticks a checkbox or a radio button.
  public static func checked(_ isOn: Bool = true) -> Self { Self("checked", isSet: isOn) }

  /// Selects an option.
  public static func selected(_ isOn: Bool = true) -> Self { Self("selected", isSet: isOn) }

  /// Disables a control, an option, or the controls in a `fieldset`. The server enforces it too.
  public static func disabled(_ isOn: Bool = true) -> Self {
    Self("disabled", isOn ? "" : nil, .disable)
  }

  /// Makes a field read-only. The server enforces it too.
  public static func readonly(_ isOn: Bool = true) -> Self {
    Self("readonly", isOn ? "" : nil, .disable)
  }

  /// Makes the browser insist on a value.
  public static func required(_ isOn: Bool = true) -> Self { Self("required", isSet: isOn) }

  /// Allows several values.
  public static func multiple(_ isOn: Bool = true) -> Self { Self("multiple", isSet: isOn) }

  /// Keeps the values of this field, or of all fields in this element, out of patch logs.
  /// Password fields need no mark.
  public static func sensitive(_ isOn: Bool = true) -> Self {
    Self(ReservedAttribute.sensitive, isSet: isOn)
  }

  /// The hint in an empty field.
  public static func placeholder(_ text: String) -> Self { Self("placeholder", text) }

  /// What the browser may fill in, such as `email` or `off`.
  public static func autocomplete(_ kind: String) -> Self { Self("autocomplete", kind) }

  /// The id of the control that a label names.
  public static func `for`(_ id: String) -> Self { Self("for", id) }

  /// The least value.
  public static func min(_ value: some LosslessStringConvertible) -> Self {
    Self("min", value.description)
  }

  /// The greatest value.
  public static func max(_ value: some LosslessStringConvertible) -> Self {
    Self("max", value.description)
  }

  /// The distance between allowed values.
  public static func step(_ value: some LosslessStringConvertible) -> Self {
    Self("step", value.description)
  }

  /// Where a plain form is sent. A `javascript:` URL is blocked.
  public static func action(_ url: String) -> Self { Self("action", url: url) }

  /// The HTTP method of a plain form.
  public static func method(_ method: String) -> Self { Self("method", method) }
}
