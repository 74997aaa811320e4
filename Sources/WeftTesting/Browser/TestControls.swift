/// Plays the client's modules for menus, suggestions, rows, shortcuts and focus states.
///
/// A browser shows a selection or a tab before the server has answered. This waits for the answer.
final class TestControls: TestFeature {
  /// The modifier keys that are down during a click.
  var heldModifiers: EventModifiers = []
  private unowned let client: TestClient
  /// The menus that are open, outermost first, each with what gets the focus back.
  private var menus: [(menu: HTMLNode, opener: HTMLNode?)] = []
  private var suggestions: HTMLNode?
  /// The elements that the server knows to have the focus in them.
  private var focusHolders: [HTMLNode] = []
  /// Until the page uses one of these modules, there is nothing to look for.
  private var modules: Set<String> = []

  init(client: TestClient) {
    self.client = client
  }

  func frameApplied(_ frame: Frame) {
    for case .load(let module) in frame.operations { modules.insert(module) }
    if let gone = menus.firstIndex(where: { client.dom.id(of: $0.menu) == nil }) {
      closeMenus(from: gone)
    }
    reportFocus()
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) throws {
    switch command {
    case "takeFocus":
      focusHolders.append(node)
      if let target = node.withDescendants.first(where: { $0.isFocusable && !$0.isHidden }) {
        client.elements.focus(target)
      }
      reportFocus()
    case "dropFocus":
      focusHolders.removeAll { $0 === node }
      if client.focused?.belongs(to: node) == true { client.elements.focus(nil) }
    case "scrollToRow" where !client.elements.isReplaying:
      try client.scroll(node, toRow: arguments.first.flatMap { Int($0) } ?? 0)
    case OpenURLAction.command where !client.elements.isReplaying:
      let link = HTMLNode(element: "a")
      link.setAttribute("href", to: arguments.first)
      try client.navigation.follow(link)
    case Region.command:
      client.navigation.tab.keep(cookie: "\(Region.languageCookie)=\(arguments.first ?? "")")
    default:
      break
    }
  }

  // MARK: Focus and suggestions

  func focusMoved() {
    showSuggestions(of: client.focused)
    reportFocus()
  }

  func showSuggestions(of field: HTMLNode?) {
    suggestions?.setAttribute(HTMLNode.openMark, to: nil)
    suggestions = field?.has("data-weft-combo") == true ? field.flatMap(controlled) : nil
    suggestions?.setAttribute(HTMLNode.openMark, to: "")
  }

  private func reportFocus() {
    guard modules.contains("focus"), !client.elements.isReplaying else { return }
    let now = client.elements.focused?.lineage.filter { $0.has("data-weft-focus") } ?? []
    let before = exchange(&focusHolders, with: now)
    for (changed, others, state) in [(now, before, "true"), (before, now, "false")] {
      for element in changed where !others.contains(where: { $0 === element }) {
        client.dom.id(of: element).map { client.post("weft-focus", values: [state], to: $0) }
      }
    }
  }

  // MARK: Clicks

  /// Closes the menus that a press is outside of. Returns whether the focus stays where it is.
  func willClick(_ target: HTMLNode) -> Bool {
    if !menus.contains(where: {
      target.belongs(to: $0.menu) || $0.opener.map(target.belongs) == true
    }) {
      closeMenus()
    }
    return suggestions.map(target.belongs) == true
  }

  func didClick(_ target: HTMLNode) {
    let control = target.lineage.first { $0.isFocusable || $0.name == "label" }
    guard let control else { return }
    if control.attribute("aria-haspopup") == "menu" {
      if menus.first?.opener === control {
        closeMenus()
      } else {
        controlled(by: control).map { open($0, from: control) }
      }
    } else if control.role == "option", suggestions != nil, let field = client.focused {
      if let completion = control.attribute("data-completion") {
        client.type(completion, into: field)
      }
      showSuggestions(of: nil)
    } else if control.classes.contains("weft-menu-item") {
      closeMenus()
    } else if control.classes.contains("weft-item") || control.classes.contains("weft-check") {
      clickRow(at: target)
    }
  }

  func didDoubleClick(_ target: HTMLNode) {
    if let row = target.lineage.first(where: \.isFocusable), row.classes.contains("weft-opens") {
      tell(row, "open")
    }
  }

  /// Returns whether there was a context menu to open.
  func openContextMenu(at target: HTMLNode) -> Bool {
    let nearest = target.lineage.first {
      $0.isHostOfContextMenu || $0.classes.contains("weft-item")
    }
    guard
      let id = nearest?.withDescendants.first(where: \.isHostOfContextMenu)?.attribute(
        "data-weft-menu"),
      let menu = element(id)
    else { return false }
    open(menu, from: target.lineage.first(where: \.isFocusable))
    return true
  }

  private func clickRow(at target: HTMLNode) {
    guard let grid = target.lineage.first(where: { $0.has("data-weft-rows") }) else { return }
    guard let row = target.lineage.first(where: { $0.classes.contains("weft-item") }) else {
      return tell(grid, target.attribute("aria-checked") == "true" ? "none" : "all")
    }
    client.focus(row)
    if row.has("aria-expanded"), !row.has("aria-selected") || target.classes.contains("weft-twisty")
    {
      return toggleExpansion(of: row)
    }
    let adds =
      target.classes.contains("weft-check")
      || !heldModifiers.isDisjoint(with: [.control, .command])
    if heldModifiers.contains(.shift) { return tell(row, adds ? "addRange" : "range") }
    tell(row, !adds ? "only" : row.isSelected ? "remove" : "add")
  }

  private func toggleExpansion(of row: HTMLNode) {
    tell(row, row.attribute("aria-expanded") == "true" ? "collapse" : "expand")
  }

  private func tell(_ element: HTMLNode, _ request: String) {
    client.fire("weft-select", on: element, values: [request], bubbles: false)
  }

  // MARK: Keys

  /// Returns whether a menu, a list of suggestions or a row has taken the key.
  func takes(_ key: KeyboardKey, modifiers: EventModifiers, in target: HTMLNode) throws -> Bool {
    let step = key == .downArrow ? 1 : key == .upArrow ? -1 : 0
    if let menu = menus.last?.menu {
      let items = items(of: menu)
      if key == .escape || key == .leftArrow && menus.count > 1 {
        closeMenus(from: menus.count - 1)
      } else if key == .enter || key == .space || key == .rightArrow && target.has("aria-haspopup")
      {
        try client.click(target)
      } else if step != 0, let index = items.firstIndex(where: { $0 === target }) {
        client.focus(items[(index + step + items.count) % items.count])
      } else {
        return false
      }
      return true
    }
    if key == .escape, suggestions?.children.isEmpty == false {
      showSuggestions(of: nil)
      return true
    }
    if key == "ContextMenu" || key == "F10" && modifiers == .shift {
      return openContextMenu(at: target)
    }
    if target.has("data-weft-tap"), !target.isControl, key == .enter || key == .space {
      client.fire(target.attribute("data-weft-tap") ?? "", on: target)
      return true
    }
    return target.classes.contains("weft-item")
      && rowTakes(key, step: step, modifiers: modifiers, in: target)
  }

  private func rowTakes(_ key: KeyboardKey, step: Int, modifiers: EventModifiers, in row: HTMLNode)
    -> Bool
  {
    guard let grid = row.lineage.first(where: { $0.has("data-weft-rows") }) else { return false }
    let rows = grid.descendants.filter { $0.classes.contains("weft-item") }
    let isCommand = !modifiers.isDisjoint(with: [.control, .command])
    let index = rows.firstIndex { $0 === row } ?? 0
    switch key {
    case .downArrow, .upArrow, .home, .end:
      let next = key == .home ? 0 : key == .end ? rows.count - 1 : index + step
      guard rows.indices.contains(next) else { break }
      client.focus(rows[next])
      if !isCommand { tell(rows[next], modifiers.contains(.shift) ? "range" : "only") }
    case .rightArrow, .leftArrow: tell(row, key == .rightArrow ? "expand" : "collapse")
    case .space: tell(row, row.isSelected && grid.has("aria-multiselectable") ? "remove" : "add")
    case .enter where row.classes.contains("weft-opens"): tell(row, "open")
    case .enter where row.has("aria-expanded"): toggleExpansion(of: row)
    case .delete, .backspace: tell(row, "delete")
    case "a" where isCommand: tell(grid, "all")
    case .escape where grid.has("aria-multiselectable") && rows.contains(where: \.isSelected):
      tell(grid, "none")
    default: return false
    }
    return true
  }

  /// Returns the control whose `keyboardShortcut` a key is.
  func control(forShortcut chord: String, in target: HTMLNode) -> HTMLNode? {
    guard modules.contains("hotkey"), chord != "Enter" || !target.isButton && target.name != "a"
    else { return nil }
    func outermostOpener(of control: HTMLNode) -> HTMLNode {
      control.lineage.first { $0.role == "menu" }?.attribute("aria-labelledby").flatMap(element)
        .map(outermostOpener) ?? control
    }
    return client.dom.body.descendants.filter {
      $0.attribute("data-weft-hotkey")?.split(separator: " ").contains(chord[...]) == true
    }
    .map { $0.withDescendants.first(where: \.isFocusable) ?? $0 }
    .first { !$0.isDisabled && client.elements.hearsShortcuts(outermostOpener(of: $0)) }
  }

  // MARK: Menus

  private func open(_ menu: HTMLNode, from opener: HTMLNode?) {
    closeMenus(from: menus.lastIndex { opener?.belongs(to: $0.menu) == true }.map { $0 + 1 } ?? 0)
    menus.append((menu, opener))
    menu.setAttribute(HTMLNode.openMark, to: "")
    client.focus(items(of: menu).first ?? menu)
  }

  private func closeMenus(from depth: Int = 0) {
    guard depth < menus.count else { return }
    for level in menus[depth...] { level.menu.setAttribute(HTMLNode.openMark, to: nil) }
    let opener = menus[depth].opener
    menus.removeSubrange(depth...)
    client.elements.focus(opener)
  }

  private func items(of menu: HTMLNode) -> [HTMLNode] {
    menu.descendants.filter { item in
      item.classes.contains("weft-menu-item") && !item.isDisabled
        && item.lineage.first { $0.role == "menu" } === menu
    }
  }

  private func controlled(by element: HTMLNode) -> HTMLNode? {
    element.attribute("aria-controls").flatMap(self.element)
  }

  private func element(_ id: String) -> HTMLNode? {
    client.dom.body.descendants.first { $0.attribute("id") == id }
  }
}

extension HTMLNode {
  fileprivate var isSelected: Bool { attribute("aria-selected") == "true" }
}
