/// A choice among tagged views.
///
/// ```swift
/// Picker("Plan", selection: $plan) {
///   ForEach(Plan.allCases, id: \.self) { Text($0.title).tag($0) }
/// }
/// ```
public struct Picker: StandardView {
  /// The picker's label.
  public var title: String { titleKey.plain }
  fileprivate let titleKey: LocalizedStringKey
  /// The options.
  public let content: AnyView
  /// Whether the selection is a set.
  public let allowsSeveral: Bool
  private let bind: Binder<AnyView>
  fileprivate let selection: RowSelection

  /// Creates a picker for one value.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<some Hashable>,
    @ViewBuilder content: () -> some View
  ) {
    self.titleKey = titleKey
    self.content = Self.options(in: content())
    allowsSeveral = false
    self.selection = RowSelection(always: selection)
    bind = { AnyView($0.containing { $0.authored() }.bind(selection: selection)) }
  }

  /// Creates a picker for any number of values.
  public init<Value: Hashable>(
    _ titleKey: LocalizedStringKey, selection: Binding<Set<Value>>,
    @ViewBuilder content: () -> some View
  ) {
    self.titleKey = titleKey
    self.content = Self.options(in: content())
    allowsSeveral = true
    self.selection = RowSelection(selection)
    bind = { AnyView($0.containing { $0.authored() }.bind(selection: selection)) }
  }

  /// A `select`, or a group of radio buttons or checkboxes, with its label.
  public var body: some View {
    StyledPicker(picker: self, bind: bind)
  }

  private static func options(in content: some View) -> AnyView {
    (content as? any UntaggedTexts)?.taggedByID ?? AnyView(content)
  }
}

/// A `ForEach` of plain texts, which have no tags and so are tagged with their ids.
private protocol UntaggedTexts {
  var taggedByID: AnyView { get }
}

extension ForEach: UntaggedTexts where Content == Text {
  fileprivate var taggedByID: AnyView {
    AnyView(ForEach<_, _, _>(0..<rowCount, id: key(at:)) { content(at: $0).tag(key(at: $0)) })
  }
}

private struct StyledPicker: BuiltInView {
  static var pathStep: String { "Picker" }

  let picker: Picker
  let bind: Binder<AnyView>
  @Environment(\.pickerStyle) var requestedStyle
  @Environment(\.controlPlace) var place

  var body: some View {
    if place == .menu { items } else { field.environment(\.tagRole, .option) }
  }

  /// In a menu, the options are items of a group, or with the style `menu` of a submenu.
  @ViewBuilder private var items: some View {
    let options = picker.content.authored().environment(\.tagRole, .menuItem(picker.selection))
    if requestedStyle == .menu {
      MenuElement(label: Text(picker.titleKey), content: options)
    } else {
      MenuGroup(header: picker.titleKey.asLabel, content: options)
    }
  }

  private var field: some View {
    let style = style
    return LabelledControl(
      kind: Picker.self, label: picker.titleKey.asLabel, isLabelable: style == .menu
    ) {
      context in
      // `LabelledControl` is a built-in view too, and to it the control is given content.
      control(in: context, style: style).authored()
    }
    .environment(\.pickerStyle, style)
  }

  @ViewBuilder private func control(in context: ControlContext, style: PickerStyle) -> some View {
    if style == .menu {
      bind(context.control(HTML.select { picker.content }, "weft-input"))
    } else {
      let group = fieldset(.role(picker.allowsSeveral ? "group" : "radiogroup")) { picker.content }
      bind(context.control(group, style == .segmented ? "weft-segments" : "weft-choices"))
    }
  }

  private var style: PickerStyle {
    requestedStyle != .automatic ? requestedStyle : picker.allowsSeveral ? .radioGroup : .menu
  }
}

extension View {
  /// Has this view stand for `value`, as an option of a ``Picker`` or a row of a ``List`` with a selection.
  public func tag(_ value: some Hashable & SendableMetatype) -> some View {
    PickerOption(content: self, value: value)
  }
}

/// What a view with a tag is to the view around it.
enum TagRole: Equatable {
  case option, row
  case menuItem(RowSelection)

  static func == (lhs: Self, rhs: Self) -> Bool {
    switch (lhs, rhs) {
    case (.option, .option), (.row, .row): true
    default: false
    }
  }
}

/// A view with a tag.
protocol TaggedView {
  var tagValue: AnyHashable { get }
}

private struct PickerOption<Content: View, Value: Hashable & SendableMetatype>: BuiltInView,
  TaggedView
{
  static var pathStep: String { "PickerOption" }

  let content: Content
  let value: Value
  @Environment(\.pickerStyle) var style
  @Environment(\.isEnabled) var isEnabled
  @Environment(\.self) var environment

  var tagValue: AnyHashable { value }

  var body: some View {
    let disabled = content as? any AnyDisabledView
    let isEnabled = isEnabled && disabled?.isDisabled != true
    let role = environment.tagRole
    if role == .row {
      content.authored()
    } else if case .menuItem(let selection) = role {
      let isChecked = selection.read()(value)
      CheckedMenuItem(
        role: selection.allowsSeveral ? "menuitemcheckbox" : "menuitemradio", isChecked: isChecked,
        content: content.authored()
      ) {
        if isChecked, selection.allowsSeveral {
          selection.remove(value)
        } else {
          selection.select([value], true)
        }
      }
      .disabled(!isEnabled)
    } else if style != .menu {
      label(.class("weft-choice")) {
        input(.disabled(!isEnabled)).tag(value)
        content.authored()
      }
    } else if let text = (disabled?.disabledContent ?? content) as? Text {
      // Most parsers drop any element inside an `option`.
      option(.disabled(!isEnabled)) { text.string(in: environment) }.tag(value)
    } else {
      option(.disabled(!isEnabled)) { content.authored() }.tag(value)
    }
  }
}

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
  /// All options at once: radio buttons, or in a ``Menu`` a group of items.
  public static let inline = radioGroup
}

extension View {
  /// Sets the style of the pickers in this view.
  public func pickerStyle(_ style: PickerStyle) -> some View {
    environment(\.pickerStyle, style)
  }
}

extension EnvironmentValues {
  var tagRole: TagRole {
    get { self[ofType: TagRole.self] ?? .option }
    set { self[ofType: TagRole.self] = newValue }
  }

  var pickerStyle: PickerStyle {
    get { self[ofType: PickerStyle.self] ?? .automatic }
    set { self[ofType: PickerStyle.self] = newValue }
  }
}
