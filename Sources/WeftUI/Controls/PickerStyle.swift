import WeftCore

/// How a ``Picker`` shows its options.
@nonexhaustive
public enum PickerStyle: Sendable {
  /// A menu, or checkboxes for a set.
  case automatic
  /// A menu, or a scrolling list for a set. It shows only the text of each option.
  case menu
  /// Radio buttons, or checkboxes for a set.
  case radioGroup
  /// A row of segments.
  case segmented
}

extension View {
  /// Sets the style of the pickers in this view.
  public func pickerStyle(_ style: PickerStyle) -> some View {
    environment(\.pickerStyle, style)
  }
}

extension EnvironmentValues {
  private enum PickerStyleKey: EnvironmentKey {
    static let defaultValue = PickerStyle.automatic
  }

  var pickerStyle: PickerStyle {
    get { self[PickerStyleKey.self] }
    set { self[PickerStyleKey.self] = newValue }
  }
}
