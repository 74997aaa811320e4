extension Locator {
  var query: TestQuery {
    switch self {
    case .role(let role, let name): .role(role, name: name)
    case .label(let label): .label(label)
    case .css(let selector, let text): .css(selector, containing: text)
    case .within(let inner, let container): inner.query.within(container.query)
    }
  }
}

extension TestPage {
  /// The part of the page that takes the visitor's actions: the topmost modal dialog, or else all.
  var reachablePart: HTMLNode {
    client.dom.body.descendants.last {
      $0.attribute("data-weft-dialog") == "open" && $0.has("open")
    }
      ?? client.dom.body
  }

  /// Whether a visitor could take a step on the page as it is. A step that was chosen for another
  /// run may name an element that is not there, or one of another kind.
  func offers(_ step: VisitStep) -> Bool {
    func element(_ target: Locator) -> HTMLNode? {
      guard let node = try? usableElement(target.query), !node.isInert else { return nil }
      return node.lineage.contains { [part = reachablePart] in $0 === part } ? node : nil
    }
    guard !isClosed else { return false }
    switch step {
    case .click(let target), .clickHolding(let target, _), .doubleClick(let target),
      .point(_, let target, _, _),
      .press(_, _, let target?):
      return element(target) != nil
    case .rightClick(let target):
      return element(target)?.withDescendants.contains(where: \.isHostOfContextMenu) == true
    case .type(_, let target):
      return element(target)?.takesText == true
    case .select(let texts, let target):
      guard let list = element(target), list.name == "select" else { return false }
      return texts.allSatisfy { text in
        list.options.contains { !$0.isDisabled && $0.visibleText == text }
      }
    case .check(let target, let isOn):
      return element(target).map { $0.isTickable && (isOn || $0.inputType == "checkbox") } == true
    case .submit(let target):
      return element(target)?.form != nil
    case .drag(let source, let destination):
      guard let type = element(source)?.attribute(Drag.type) else { return false }
      return element(destination)?.attribute(Drag.acceptedType) == type
    case .upload(_, _, let target):
      return element(target)?.has("data-weft-upload") == true
    case .goBack: return tab.canMove(by: -1)
    case .goForward: return tab.canMove(by: 1)
    case .holdEvents, .holdFrames, .disconnect: return socket != nil
    case .reconnect: return socket == nil
    case .releaseLink: return link.isHolding
    case .press, .blur, .visit, .reload, .advanceClock, .restart: return true
    }
  }

  /// Makes the call that a step's code spells.
  func take(_ step: VisitStep, checks: Exploration.Checks) async throws {
    switch step {
    case .click(let target): try await click(target.query)
    case .doubleClick(let target): try await doubleClick(target.query)
    case .type(let text, let field): try await type(text, into: field.query)
    case .select(let options, let list): try await select(options.first ?? "", in: list.query)
    case .check(let box, let isOn): try await check(box.query, isOn)
    case .clickHolding(let target, let modifiers):
      try await click(target.query, modifiers: modifiers)
    case .rightClick(let target): try await rightClick(target.query)
    case .submit(let form): try await submit(form.query)
    case .press(let key, let modifiers, let target?):
      try await press(key, modifiers: modifiers, in: target.query)
    case .press(let key, let modifiers, nil): try await press(key, modifiers: modifiers)
    case .point(let name, let target, let x, let y):
      let events: [HTMLEvent<PointerEvent>] = [
        .pointerDown, .pointerUp, .pointerMove, .pointerEnter, .pointerLeave,
      ]
      for event in events where event.trigger.name == name {
        try await send(event, to: target.query, x: x, y: y)
      }
    case .drag(let source, let destination): try await drag(source.query, to: destination.query)
    case .upload(let name, let text, let target):
      try await upload(TestFile(name: name, text: text), to: target.query)
    case .blur: try await blur()
    case .visit(let url): try await visit(url)
    case .goBack: try await goBack()
    case .goForward: try await goForward()
    case .reload: try await reload()
    case .advanceClock(let milliseconds): try await advanceClock(by: .milliseconds(milliseconds))
    case .holdEvents: link.hold(.events)
    case .holdFrames: link.hold(.frames)
    case .releaseLink: try await releaseLink()
    case .disconnect: try await disconnect()
    case .reconnect: try await reconnect()
    case .restart where checks.contains(.sameAfterRestart): try await expectSameAfterRestart()
    case .restart: try await restart()
    }
  }
}

extension HTMLNode {
  var takesText: Bool {
    isField && name != "select" && !isTickable && inputType != "file" && !isReadOnly
  }
}
