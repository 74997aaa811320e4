// What a browser does with a visitor's actions: which events fire, and the default behaviour.
extension TestClient {
  /// Sends an event to each listener on its way up. Returns false if one prevented the default.
  @discardableResult
  func fire(
    _ type: String, on target: HTMLNode, filter: String? = nil, values: [String] = [],
    bubbles: Bool = true, reachesWindow: Bool = false
  ) -> Bool {
    let type = Trigger.escape(type)
    let names = [type] + (filter.map { ["\(type):\($0)"] } ?? [])
    let field = type == "input" || type == "change" ? target : nil
    if let field {
      valuesBeforeEdit[field] = valuesBeforeEdit[field] ?? field.markupValues
      typingIn = nil
      if type == "input" { navigation.noteEdit(of: field) }
    }
    let path = bubbles ? Array(target.lineage) : [target]
    let others =
      reachesWindow ? dom.body.descendants.filter { node in !path.contains { $0 === node } } : []
    var allowsDefault = true
    for (index, element) in (path + others).enumerated() {
      let isOnPath = index < path.count
      if isOnPath { for feature in features { feature.event(type, reached: element) } }
      let triggers = element.triggers.filter {
        names.contains($0.name)
          && ($0.isOnWindow ? reachesWindow && elements.hearsShortcuts(element) : isOnPath)
      }
      deliver(triggers, of: element, from: target, values: values, editing: field)
      if triggers.contains(where: \.preventsDefault) { allowsDefault = false }
      if triggers.contains(where: \.stopsPropagation) { break }
    }
    return allowsDefault
  }

  private func deliver(
    _ triggers: [Trigger], of element: HTMLNode, from target: HTMLNode, values: [String],
    editing field: HTMLNode?
  ) {
    var seen: Set<String> = []
    for name in triggers.map(\.name) where seen.insert(name).inserted {
      let namesakes = triggers.filter { $0.name == name }
      let resets = namesakes.contains(where: \.resetsForm)
      let isRepeat =
        name == "submit"
        && outbox.outstanding.contains { $0.listener === element && $0.name == name }
      if isRepeat, !resets { continue }
      let isControlled =
        namesakes.contains(where: \.controlsField)
        || element.options.contains { $0.attribute("selected") != nil }
      if element === field, isControlled { stale.append(element) }

      let event = TestOutbox.Event(
        name: name, values: values, listener: element, field: field,
        waits: name == "submit" || namesakes.contains(where: \.showsWaiting),
        isGuarded: Trigger.isCommand(name)
          && [element, name == "submit" ? submitter : nil].contains {
            $0?.has(ActionGuard.attribute) == true
          })
      let pace = event.isGuarded ? nil : namesakes.compactMap(\.pace).first
      if post(event, pace: pace), resets { reset(target) }
      // A key or a click that the page acts on may well be meant to lead to another field.
      if Trigger.isCommand(name) { typingIn = nil }
    }
  }

  func focus(_ element: HTMLNode?) {
    guard element !== focused else { return }
    commitEdit()
    if let focused {
      fire("blur", on: focused, bubbles: false)
      fire("focusout", on: focused)
    }
    focused = element
    restoreFields()
    if let element {
      fire("focus", on: element, bubbles: false)
      fire("focusin", on: element)
    }
    controls.focusMoved()
  }

  func click(_ target: HTMLNode) throws {
    if !controls.willClick(target) { focus(target.lineage.first(where: \.isFocusable)) }
    try activate(target)
  }

  /// Does what a click does, and leaves the focus where it is.
  private func activate(_ target: HTMLNode) throws {
    defer { controls.didClick(target) }
    guard fire("click", on: target) else { return }
    if let link = target.lineage.first(where: { $0.name == "a" && $0.attribute("href") != nil }) {
      return try navigation.follow(link)
    }
    let active = target.lineage.first { $0.isControl || $0.name == "label" }
    guard let active, !active.isDisabled else { return }

    if let control = active.labelledControl {
      if !control.isDisabled { try click(control) }
    } else if active.isTickable {
      tick(active)
    } else if let form = active.form {
      if active.isSubmitButton { try submit(form, by: active) }
      if active.attribute("type") == "reset", fire("reset", on: form) { reset(form) }
    }
  }

  func type(_ text: String, into field: HTMLNode) {
    focus(field)
    fields.setText(text, of: field)
    hasUncommittedEdit = true
    fire("input", on: field, values: [text])
    typingIn = field
    controls.showSuggestions(of: field)
  }

  func select(_ chosen: [HTMLNode], in list: HTMLNode) {
    focus(list)
    for option in list.options { fields.set(option, on: chosen.contains { $0 === option }) }
    announce(list)
  }

  func press(_ key: KeyboardKey, modifiers: EventModifiers, in element: HTMLNode?) throws {
    if let element { focus(element) }
    let target = focused.flatMap { dom.id(of: $0) == nil ? nil : $0 } ?? dom.body
    if try controls.takes(key, modifiers: modifiers, in: target) { return }
    let isTyping = target.isEdited(by: key, modifiers: modifiers)
    let filter = key.filter(with: modifiers)
    let values = [key.name, modifiers.prefix]
    defer {
      if filter == "Enter", target.attribute("data-weft-clears") != nil { type("", into: target) }
    }
    try elements.pressing(filter, in: target, reachesWindow: !isTyping) {
      if fire("keydown", on: target, filter: filter, values: values, reachesWindow: !isTyping) {
        let isButton =
          target.role == "button" && !target.has("draggable") || target.name == "button"
        if !isTyping, let control = controls.control(forShortcut: filter, in: target) {
          try activate(control)
        } else if key == .enter, isButton || target.role == "link" {
          try click(target)
        } else if key == .space, isButton || target.isTickable {
          try click(target)
        } else if key == .enter, target.name == "input" {
          commitEdit()
          try target.form.map(submitImplicitly)
        }
      }
      fire("keyup", on: target, filter: filter, values: values, reachesWindow: !isTyping)
    }
  }

  func submit(_ form: HTMLNode, by button: HTMLNode?) throws {
    if button?.attribute("formmethod") == "dialog" {
      return form.lineage.first { $0.name == "dialog" }.map(elements.dismiss) ?? ()
    }
    let controls = form.formMembers.filter { !$0.isDisabled }
    let missing = controls.first {
      $0.attribute("required") != nil && $0.inputType != "radio"
        && fields.values(of: $0).allSatisfy(\.isEmpty)
    }
    if let missing, form.attribute("novalidate") == nil {
      throw Problem(
        "A browser would not submit this form, as it requires:\n\(excerpt(of: [missing]))",
        isDeadEnd: true)
    }
    let values = controls.flatMap { control -> [String] in
      guard let name = control.attribute("name"),
        control === button || (control.isField && control.role != "button")
      else { return [] }
      let values =
        control === button ? [control.attribute("value") ?? ""] : fields.values(of: control)
      return values.flatMap { [name, $0] }
    }
    submitter = button
    guard fire("submit", on: form, values: values) else { return }
    try navigation.submit(form, values: values, by: button)
  }

  private func submitImplicitly(_ form: HTMLNode) throws {
    guard let button = form.formMembers.first(where: \.isSubmitButton) else {
      return try submit(form, by: nil)
    }
    if !button.isDisabled, fire("click", on: button) { try submit(form, by: button) }
  }

  private func tick(_ box: HTMLNode) {
    if box.inputType == "radio" {
      guard !fields.isOn(box) else { return }
      for other in box.group { fields.set(other, on: false) }
    }
    fields.set(box, on: !fields.isOn(box))
    announce(box)
  }

  /// Tells a field's listeners what it holds. A radio group speaks through its ticked button.
  func announce(_ field: HTMLNode) {
    guard field.inputType != "radio" || fields.isOn(field) else { return }
    for type in ["input", "change"] { fire(type, on: field, values: fields.values(of: field)) }
  }

  private func commitEdit() {
    guard hasUncommittedEdit, let focused else { return }
    hasUncommittedEdit = false
    fire("change", on: focused, values: fields.values(of: focused))
  }

  private func reset(_ form: HTMLNode) {
    let controls = form.formMembers.filter(\.isField)
    let before = controls.map(fields.values)
    for node in controls + controls.flatMap(\.options) { fields.revert(node) }
    for (field, old) in zip(controls, before) where fields.values(of: field) != old {
      announce(field)
    }
  }
}

extension TestClient {
  /// Asks for the rows of a lazy container around one of them.
  func scroll(_ box: HTMLNode, toRow row: Int) throws {
    guard let id = dom.id(of: box),
      let state = box.attribute("data-weft-lazy")?.split(separator: " ").compactMap({ Int($0) }),
      state.count == 5
    else { return }
    let (ticket, count, shift) = (state[0], state[3], state[4])
    guard (0..<count).contains(row) else {
      throw Problem(
        "\((box.parent ?? box).quotedSummary) has \(count) rows, so it has no row \(row).")
    }
    let held = focused?.lineage.first { $0.parent === box }?.rowIndex
    let request =
      [ticket + 1, max(0, row - 10) - shift, min(row, 10) + 40, 1, row == 0 ? 1 : 0]
      + (held.map { [$0 - shift] } ?? [])
    post("weft-window", values: request.map { String($0) }, to: id)
  }
}

extension HTMLNode {
  /// ARIA counts from 1, and counts a table's header.
  fileprivate var rowIndex: Int? {
    (attribute("aria-posinset") ?? attribute("aria-rowindex")).flatMap { Int($0) }.map {
      $0 - (name == "tr" ? 2 : 1)
    }
  }

  /// The buttons of a radio button's group, or else just the field.
  var group: [HTMLNode] {
    guard inputType == "radio", let name = attribute("name") else { return [self] }
    return page.filter {
      $0.inputType == "radio" && $0.attribute("name") == name && $0.form === form
    }
  }

  /// Whether a key edits this element or moves in it, and so is no shortcut. `shortcuts.ts` says the same.
  fileprivate func isEdited(by key: KeyboardKey, modifiers: EventModifiers) -> Bool {
    guard isField || has("contenteditable") else { return false }
    let isText = !isTickable && name != "select" && inputType != "range"
    let isCommand = !modifiers.isDisjoint(with: [.control, .command])
    switch key.name {
    case "ArrowUp", "ArrowDown": return !["text", "search", "checkbox"].contains(inputType)
    case "ArrowLeft", "ArrowRight", "Home", "End", "Backspace", "Delete":
      return inputType != "checkbox"
    case "Enter": return isText && name != "input" && !isCommand
    case " ": return !isCommand && !modifiers.contains(.option)
    case let sign where sign.count == 1 && !modifiers.contains(.option):
      return isCommand ? isText && "acvxyz".contains(sign.lowercased()) : isText || name == "select"
    default: return false
    }
  }

  var isFocusable: Bool {
    isControl || role == "link" || attribute("tabindex") != nil
  }
}
