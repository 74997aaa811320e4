/// Something that a visitor could do to one element.
struct Affordance {
  enum Kind {
    case click, follow, doubleClick, rightClick, type, select, tick, submit, drop, upload
    /// These have the name of the event that is listened for.
    case key(String, isOnWindow: Bool)
    case pointer(String)
  }

  let kind: Kind
  let element: HTMLNode
  /// Is equal for those that lead to the same code, such as one button in each row of a list.
  let identity: String
}

extension TestPage {
  /// Returns all that a visitor could do to the page's elements, in document order.
  func affordances(avoiding avoided: [TestQuery]) throws -> [Affordance] {
    let shunned = try Set(
      avoided.flatMap { try $0.search(client.dom.body, client.fields) }.map(ObjectIdentifier.init))
    var found: [Affordance] = []
    for element in reachablePart.descendants where element.name != nil {
      let kinds = element.kindsOfAffordance
      guard !kinds.isEmpty, !element.isInert,
        !element.lineage.contains(where: {
          shunned.contains(ObjectIdentifier($0)) || $0.name != "fieldset" && $0.isDisabled
        })
      else { continue }
      let isHidden = element.isHidden
      for (kind, event) in kinds {
        // A shortcut may listen on an element that is never shown.
        let isShortcut = if case .key(_, isOnWindow: true) = kind { true } else { false }
        guard isShortcut || !isHidden else { continue }
        found.append(
          Affordance(
            kind: kind, element: element, identity: identity(of: kind, event: event, on: element)))
      }
    }
    return found
  }

  /// The paths of all handlers on the page, without the keys of rows.
  var handlerPaths: [String] {
    client.dom.body.descendants.flatMap { element in
      // Each bound form listens for a reset, whether or not it has such a button.
      element.triggers.filter { trigger in
        trigger.name != "reset" || element.formMembers.contains { $0.attribute("type") == "reset" }
      }
      .compactMap { handlerPath(for: $0.name, on: element) }
    }
  }

  private func handlerPath(for event: String, on element: HTMLNode) -> String? {
    // A page that is behind may show nodes that the session no longer has. They have no path.
    guard let id = client.dom.id(of: element) else { return nil }
    return recording.session?.tree.handlerPath(for: event, on: id)?.withoutRowKeys
  }

  private func identity(of kind: Affordance.Kind, event: String, on element: HTMLNode) -> String {
    if case .follow = kind { return "link \((element.attribute("href") ?? "").asPageShape)" }
    if case .rightClick = kind { return "\(tab.location.path.asPageShape) context menu" }
    if let path = handlerPath(for: event, on: element) { return path }
    // What listens further out, such as a form, is reached in another way through each control.
    let outer = element.lineage.dropFirst().first { !$0.triggers.isEmpty }
    let path = outer.flatMap { outer in
      outer.triggers.first.flatMap { handlerPath(for: $0.name, on: outer) }
    }
    let name =
      element.isField ? element.attribute("name") ?? "" : String(element.textContent.prefix(20))
    return "\(path ?? tab.location.path.asPageShape) \(element.name ?? "") \(name.asPageShape)"
  }
}

extension HTMLNode {
  /// What can be done to the element, each with the event that a handler would get.
  fileprivate var kindsOfAffordance: [(Affordance.Kind, event: String)] {
    let triggers = triggers
    var kinds: [(Affordance.Kind, event: String)] = []
    let edit = triggers.first(where: \.isEdit)?.name ?? "input"
    let listensForClicks = triggers.contains { $0.name == "click" }
    if has("data-weft-upload") {
      kinds.append((.upload, TransferNames.filesEvent))
    } else if isField {
      if isTickable { kinds.append((.tick, edit)) }
      if name == "select" { kinds.append((.select, edit)) }
      if takesText { kinds.append((.type, edit)) }
    } else if name == "a", has("href"), !listensForClicks {
      if leadsToAPage { kinds.append((.follow, "")) }
    } else if listensForClicks || isButton || name == "summary" || has("aria-selected")
      || name != "option" && role.map(Self.clickableRoles.contains) == true
    {
      kinds.append((.click, "click"))
    }
    if isHostOfContextMenu
      || classes.contains("weft-item") && descendants.contains(where: \.isHostOfContextMenu)
    {
      kinds.append((.rightClick, "contextmenu"))
    }
    for trigger in triggers {
      switch trigger.name {
      case "dblclick": kinds.append((.doubleClick, trigger.name))
      case "submit" where name == "form" && !formMembers.contains(where: \.isSubmitButton):
        kinds.append((.submit, trigger.name))
      case Drag.event: kinds.append((.drop, trigger.name))
      case let name where name.hasPrefix("key"):
        kinds.append((.key(name, isOnWindow: trigger.isOnWindow), name))
      case let name where VisitStep.pointerEvents[name] != nil: kinds.append((.pointer(name), name))
      default: break
      }
    }
    return kinds
  }

  private var leadsToAPage: Bool {
    let href = attribute("href") ?? ""
    return !has("download") && attribute("target") ?? "_self" == "_self" && !href.hasPrefix("#")
      && PageLocation("/").resolve(href) != nil
  }
}

extension String {
  /// A URL without its numbers, its ids and its query's values, so that like pages count as one.
  var asPageShape: String {
    let location = PageLocation(withoutGeneratedIDs)
    var shape = ""
    for character in location.path where !character.isNumber || shape.last != "*" {
      shape.append(character.isNumber ? "*" : character)
    }
    return ([shape] + location.query.pairs.map(\.name)).joined(separator: " ")
  }
}
