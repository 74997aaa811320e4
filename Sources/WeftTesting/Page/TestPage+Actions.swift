// What a visitor can do. A target that is missing, ambiguous, hidden or disabled fails the test.
extension TestPage {
  /// Clicks an element. Buttons submit, boxes tick and labels reach their control, as in a browser.
  public func click(_ query: TestQuery, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    try await act(on: query, file, line, client.click)
  }

  /// Clicks an element while modifier keys are down, as to select several rows.
  public func click(
    _ query: TestQuery, modifiers: EventModifiers, file: StaticString = #filePath,
    line: UInt = #line
  ) async throws {
    try await act(on: query, file, line) { [controls = client.controls] in
      controls.heldModifiers = modifiers
      defer { controls.heldModifiers = [] }
      try client.click($0)
    }
  }

  /// Opens the context menu of an element, or of the row that it is in.
  public func rightClick(_ query: TestQuery, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    try await act(on: query, file, line) {
      try $0.require(client.controls.openContextMenu(at: $0), "has no context menu")
    }
  }

  /// Clicks the item with this text in a menu that is open. Several go through submenus.
  public func click(menuItem names: String..., file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    for name in names { try await click(.menuItem(name), file: file, line: line) }
  }

  /// Clicks the button with this text or label.
  public func click(button name: String, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    try await click(.role("button", name: name), file: file, line: line)
  }

  /// Clicks an element twice, which also makes a double click.
  public func doubleClick(_ query: TestQuery, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    try await act(on: query, file, line) { element in
      for _ in 1...2 { try client.click(element) }
      client.fire("dblclick", on: element)
      client.controls.didDoubleClick(element)
    }
  }

  /// Focuses a field and replaces its text, as one edit. `change` follows when focus leaves it.
  public func type(
    _ text: String, into query: TestQuery, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await act(on: query, file, line) { field in
      let isTextual = field.isField && field.name != "select" && field.role != "button"
      try field.require(isTextual && !field.isTickable, "is not a field to type into")
      try field.require(!field.isReadOnly, "is read-only")
      client.type(text, into: field)
    }
  }

  /// Picks options of a `select` by their text or value.
  public func select(
    _ options: String..., in query: TestQuery, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await act(on: query, file, line) { list in
      try list.require(list.name == "select", "is not a select")
      try list.require(options.count == 1 || list.attribute("multiple") != nil, "takes one option")
      let available = list.options.filter { !$0.isDisabled }
      let chosen = try options.map { wanted in
        let option =
          available.first { $0.visibleText == wanted.squeezed }
          ?? available.first { $0.attribute("value") == wanted }
        guard let option else { throw list.problem("offers no option \(wanted.debugDescription)") }
        return option
      }
      client.select(chosen, in: list)
    }
  }

  /// Ticks a checkbox or a radio button, or with `isOn` false unticks it, unless it already is.
  public func check(
    _ query: TestQuery, _ isOn: Bool = true, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await act(on: query, file, line) { box in
      try box.require(box.isTickable, "is not a checkbox or a radio button")
      try box.require(isOn || box.inputType == "checkbox", "is a radio button; tick another")
      if client.fields.isOn(box) != isOn { try client.click(box) }
    }
  }

  /// Submits a form, given the form or anything in it.
  public func submit(_ query: TestQuery, file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    try await act(on: query, file, line) { element in
      guard let form = element.form else { throw element.problem("is not in a form") }
      try client.submit(form, by: nil)
    }
  }

  /// Focuses an element and presses a key. Enter submits and activates; no key inserts text.
  public func press(
    _ key: KeyboardKey, modifiers: EventModifiers = [], in query: TestQuery,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await act(on: query, file, line) { try client.press(key, modifiers: modifiers, in: $0) }
  }

  /// Presses a key wherever the focus is, as for a shortcut that listens on the window.
  public func press(
    _ key: KeyboardKey, modifiers: EventModifiers = [], file: StaticString = #filePath,
    line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      guard !isClosed else { throw Problem("The page is closed.") }
      try client.press(key, modifiers: modifiers, in: nil)
    }
  }

  /// Takes the focus away from the element that has it.
  public func blur(file: StaticString = #filePath, line: UInt = #line) async throws {
    try await perform(Caller(file: file, line: line)) { client.focus(nil) }
  }

  /// Sends a pointer event, at a position within the element that listens.
  public func send(
    _ event: HTMLEvent<PointerEvent>, to query: TestQuery, x: Double = 0, y: Double = 0,
    buttons: Int = 0, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    let type = event.trigger.name
    try await act(on: query, file, line) {
      client.fire(
        type, on: $0, values: ["\(x)", "\(y)", "\(buttons)", ""],
        bubbles: type != "pointerenter" && type != "pointerleave")
    }
  }

  /// Sends a custom event that bubbles, with `detail` as JSON.
  public func send(
    custom name: String, detail: some Encodable = String?.none, to query: TestQuery,
    file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    let json = try ScriptJSON.encode(detail)
    try await act(on: query, file, line) { client.fire(name, on: $0, values: [json]) }
  }

  private func act(
    on query: TestQuery, _ file: StaticString, _ line: UInt, _ action: (HTMLNode) throws -> Void
  ) async throws {
    try await perform(Caller(file: file, line: line)) { try action(usableElement(query)) }
  }

  /// The one element that matches, on a page that is still open.
  func element(matching query: TestQuery) throws -> HTMLNode {
    guard !isClosed else { throw Problem("The page is closed.") }
    return try query.one(in: client.dom.body, client.fields)
  }

  /// The same, provided that a visitor could act on it.
  func usableElement(_ query: TestQuery) throws -> HTMLNode {
    let element = try element(matching: query)
    try element.require(!element.isHidden, "is hidden")
    try element.require(
      !element.lineage.contains { $0.name != "fieldset" && $0.isDisabled }, "is disabled")
    return element
  }
}

extension HTMLNode {
  fileprivate func require(_ condition: Bool, _ complaint: String) throws {
    if !condition { throw problem(complaint) }
  }

  func problem(_ complaint: String) -> Problem {
    Problem("\(quotedSummary) \(complaint), in:\n\(excerpt(of: [parent ?? self]))")
  }
}

extension TestPage {
  /// Drags a `draggable` element to a `dropDestination` that takes its type. Each query may also
  /// name something inside its element.
  public func drag(
    _ source: TestQuery, to destination: TestQuery, file: StaticString = #filePath,
    line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      let (start, end) = (try usableElement(source), try usableElement(destination))
      guard let dragged = start.lineage.first(where: { $0.attribute(Drag.type) != nil }),
        let type = dragged.attribute(Drag.type), let value = dragged.attribute(Drag.value)
      else { throw start.problem("is not `draggable`") }
      guard let zone = end.lineage.first(where: { $0.attribute(Drag.acceptedType) == type })
      else { throw end.problem("is in no `dropDestination(for: \(type).self)`") }
      client.fire(Drag.event, on: zone, values: [value], bubbles: false)
    }
  }
}

extension TestPage {
  /// Scrolls a lazy list, table or grid to a row, counted from 0.
  ///
  /// That row is then mounted, with up to 10 before it and 39 after it, and the one with the focus.
  /// `query` matches the container, or an element around it.
  public func scroll(
    _ query: TestQuery, toRow row: Int, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      let element = try element(matching: query)
      guard let box = element.withDescendants.first(where: { $0.has("data-weft-lazy") })
      else { throw Problem("\(element.quotedSummary) holds no lazy list, table or grid.") }
      try client.scroll(box, toRow: row)
    }
  }
}
