/// A button that opens a list of actions, with no round trip.
///
/// ```swift
/// Menu("Actions") {
///   Button("Duplicate", systemImage: "doc.on.doc") { duplicate() }
///   Menu("Move to") { ForEach(folders) { folder in Button(folder.name) { move(to: folder) } } }
///   Divider()
///   Button("Delete", role: .destructive) { delete() }
/// }
/// ```
///
/// It takes buttons, links, toggles, pickers, sections, dividers and other menus.
public struct Menu: StandardView {
  /// What the button shows.
  public let label: AnyView
  /// The items.
  public let content: AnyView

  /// Creates a menu with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> some View) {
    self.init(content: content) { Text(titleKey) }
  }

  /// Creates a menu with a title and an icon.
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String, @ViewBuilder content: () -> some View
  ) {
    self.init(content: content) { Label(titleKey, systemImage: systemImage) }
  }

  /// Creates a menu whose button shows any view.
  public init(@ViewBuilder content: () -> some View, @ViewBuilder label: () -> some View) {
    self.content = AnyView(content())
    self.label = AnyView(label())
  }

  /// A `button`, and a popover with the role `menu`.
  public var body: some View {
    MenuElement(label: label.authored(as: .label), content: content.authored()).pathStep(
      of: Self.self)
  }
}

/// A menu's button and its items. `ClientJS/modules/menu.ts` works them.
struct MenuElement<Label: View, Content: View>: View {
  let label: Label
  let content: Content
  @UniqueID private var id
  @Environment(\.self) private var environment

  init(label: Label, content: Content) {
    self.label = label
    self.content = content
  }

  var body: some View {
    let opener = button(
      .type(.button), .id("\(id)-0"), .aria("haspopup", "menu"), .aria("expanded", false),
      .aria("controls", id),
      .attribute("popovertarget", id), .behavior("menu"), .disabled(!environment.isEnabled))
    let items = menuPanel(id: id, content).attributes(.aria("labelledby", "\(id)-0"))
    if environment.controlPlace == .menu {
      opener.containing { _ in label }.asMenuItem()
      items.undecorated()
    } else {
      let look = environment.buttonLook
      opener.containing { _ in look.custom?(AnyView(label), nil) ?? AnyView(label) }
        .themed("weft-flex weft-button weft-menu-button \(look.className(for: nil))", layer: .paint)
      Portal { items }.detached(into: .menu)
    }
  }
}

private func menuPanel<Content: View>(id: String, _ content: Content) -> HTMLElement<Content> {
  div(.id(id), .role("menu"), .attribute("popover", "manual"), .tabindex(-1)) { content }.themed(
    "weft-menu", by: .popups)
}

/// Items under a heading.
struct MenuGroup<Header: View, Content: View>: View {
  let header: Header?
  let content: Content
  @UniqueID private var id

  init(header: Header?, content: Content) {
    self.header = header
    self.content = content
  }

  var body: some View {
    div(.role("group"), .class("weft-menu-group"), .aria("labelledby", header == nil ? nil : id)) {
      if let header { div(.id(id), .class("weft-menu-heading"), .aria("hidden", true)) { header } }
      content
    }
  }
}

/// An item that has a tick while it is on.
struct CheckedMenuItem<Content: View>: View {
  let role: String
  let isChecked: Bool
  let content: Content
  let action: () -> Void

  var body: some View {
    button(.type(.button), .aria("checked", isChecked)) { content }.asMenuItem(role: role).on(
      .click.ignoringFields(), perform: action)
  }
}

extension HTMLElement {
  func asMenuItem(role: String = "menuitem") -> Self {
    attributes(.role(role), .tabindex(-1)).themed("weft-menu-item", by: .popups, layer: .paint)
  }
}

extension View {
  /// Gives this view a menu that a right click, a long press or Shift and F10 open.
  public func contextMenu(@ViewBuilder menuItems: () -> some View) -> some View {
    let items = menuItems()
    return WriterReader { writer in
      let id = writer.uniqueID()
      return Group {
        styled(Styling(.placement, [.behavior("menu", id)]))
        ContextMenu(id: id, content: items)
      }
    }
  }

  /// Gives the rows of a ``List`` or a ``Table`` in this view a menu, and an action for a double click or Enter.
  ///
  /// Both get the selected rows of the list if the row is among them, and otherwise that row alone.
  public func contextMenu<ID: Hashable>(
    forSelectionType type: ID.Type, @ViewBuilder menu: @escaping (Set<ID>) -> some View,
    primaryAction: ((Set<ID>) throws -> Void)? = nil
  ) -> some View {
    environment(\.selectionMenu, SelectionMenu(menu: menu, primaryAction: primaryAction))
  }
}

private struct ContextMenu<Content: View>: BuiltInView {
  static var pathStep: String { "ContextMenu" }

  let id: String
  let content: Content
  @Environment(\.self) var environment

  var body: some View {
    Portal {
      menuPanel(id: id, content.authored()).attributes(.aria("label", environment.own("Actions")))
    }.detached(into: .menu)
  }
}

/// The menu and the primary action of the rows of a list or a table.
struct SelectionMenu {
  /// Each closure takes a row's id, and the whole selection if the row is part of it.
  let accepts: (AnyHashable) -> Bool
  let items: (_ row: AnyHashable, _ selection: Any?) -> AnyView
  let primaryAction: ((_ row: AnyHashable, _ selection: Any?) throws -> Void)?

  init<ID: Hashable>(
    menu: @escaping (Set<ID>) -> some View, primaryAction: ((Set<ID>) throws -> Void)?
  ) {
    func ids(_ row: AnyHashable, _ selection: Any?) -> Set<ID> {
      selection as? Set<ID> ?? (row as? ID).map { [$0] } ?? []
    }
    accepts = { $0 is ID }
    items = { AnyView(menu(ids($0, $1))) }
    self.primaryAction = primaryAction.map { action in { try action(ids($0, $1)) } }
  }
}

extension EnvironmentValues {
  var selectionMenu: SelectionMenu? {
    get { self[ofType: SelectionMenu.self] }
    set { self[ofType: SelectionMenu.self] = newValue }
  }
}
