// What must hold of any page. The explorer asks after each of its steps.
extension TestPage {
  /// Fails if rendering every view again would change the page.
  ///
  /// That is so when a body reads something that no one tells it has changed, or when a view's
  /// `==` leaves out a prop that it shows. A page whose bodies read the clock is not compared.
  public func expectFreshRender(file: StaticString = #filePath, line: UInt = #line) async throws {
    let caller = Caller(file: file, line: line)
    // While the page is offline or behind, the server rightly holds its changes back.
    guard socket != nil, link.inFlight.values.allSatisfy(\.isEmpty) else { return }
    let patched = try recording.patchedPage().body.outline()
    let readCount = server.clockReadCount
    var fresh: [String]?
    try await perform(caller) { fresh = await renderAfresh() }
    guard let fresh, server.clockReadCount == readCount, fresh != patched else { return }
    throw caller.failure(
      "The patched page differs from a fresh render (- patched, + fresh):\n"
        + lineDiff(from: patched, to: fresh)
        + "\nA body reads something that is not state, or a view's `==` leaves out a prop.")
  }

  /// Fails if a control or a link that the visitor can see has no accessible name.
  public func expectAccessibleNames(file: StaticString = #filePath, line: UInt = #line) throws {
    guard let control = client.dom.body.descendants.first(where: \.lacksName) else { return }
    throw Caller(file: file, line: line).failure(
      "A control has no accessible name. Give it a label, a text or an `aria-label`:\n"
        + excerpt(of: [control]))
  }

  /// Restarts the server, and fails if that changes the page's text or fields with no notice to
  /// the visitor. A page with work under way is not compared, and one that loads its data again gets five
  /// seconds of the clock for that.
  public func expectSameAfterRestart(file: StaticString = #filePath, line: UInt = #line)
    async throws
  {
    let caller = Caller(file: file, line: line)
    var before: [String]?
    if socket != nil, !link.isHolding, client.outbox.outstanding.isEmpty {
      // What shows the time has to show the same time before and after.
      try await perform(caller) { _ = await renderAfresh() }
      if withSession(\.tree.isIdle) == true { before = readings }
    }
    try await restart(file: file, line: line)
    guard let before, notices.isEmpty, readings != before else { return }
    let after = readings
    guard try await !bringsBack(Set(before).subtracting(after), file: file, line: line) else {
      return
    }
    throw caller.failure(
      "A restart changed the page without a word (- before, + after):\n"
        + lineDiff(from: before, to: after)
        + "\nThe page shows state with `saved: false` that no task fills again, a first value that differs each "
        + "time, or something that is not state. If that is as you want it, leave this check out.")
  }

  /// Returns whether tasks that wait on the clock load these texts again within a few seconds.
  private func bringsBack(_ lost: Set<String>, file: StaticString, line: UInt) async throws -> Bool
  {
    for _ in 0..<5 where !lost.isEmpty && server.clock.nextDeadline != nil {
      try await advanceClock(by: .seconds(1), file: file, line: line)
      if lost.isSubset(of: readings) { return true }
    }
    return false
  }

  /// Evaluates every body again, in the tab's domain so that a trap is contained.
  private func renderAfresh() async -> [String]? {
    guard let session = recording.session, !session.tree.isPaused, !session.tree.isHeld else {
      return nil
    }
    var outline: [String]?
    session.scheduler.scheduleConfined {
      session.tree.renderAll()
      let renderer = HTMLRenderer(isLive: true)
      _ = renderer.mount(session.tree.content, at: Position(parent: renderer.root, previous: nil))
      outline = renderer.root.outline()
    }
    await server.scheduler.settle()
    return outline
  }

  /// What the visitor reads on the page: each text, and what each field holds.
  private var readings: [String] {
    client.dom.body.descendants.compactMap { node in
      let reading =
        node.isField
        ? "field: \(client.fields.values(of: node))"
        : node.parent?.isField == true ? "" : node.text.squeezed
      guard !reading.isEmpty, !node.isHidden else { return nil }
      // A status message tells of what has just happened, and only the browser knows of an open menu.
      let isPassing = node.lineage.contains {
        $0.attribute("role") == "status" || $0.has("aria-live") || $0.has(HTMLNode.openMark)
      }
      return isPassing ? nil : reading.withoutGeneratedIDs
    }
  }
}

extension HTMLNode {
  /// The roles of the elements that a visitor clicks, and that are known by their names.
  static let clickableRoles: Set = [
    "button", "link", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "switch",
    "checkbox", "radio", "treeitem",
  ]

  fileprivate var lacksName: Bool {
    guard let name, name != "option", isControl || role.map(Self.clickableRoles.contains) == true
    else { return false }
    // A field's options and value say nothing of what it is for.
    let spoken = isField ? label ?? attribute("title") ?? "" : accessibleName
    guard spoken.isEmpty, inputType != "submit", inputType != "reset", !isHidden else {
      return false
    }
    return !lineage.contains { $0.attribute("aria-hidden") == "true" }
  }
}
