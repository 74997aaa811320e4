/// An element or a text of a page, whether it is in a mounted tree or in a DOM in memory.
///
/// Its extension holds the rules that say what a node is and what a visitor can do with it. The
/// server, the logs and the test kit all go by them.
package protocol PageNode: Identifiable {
  /// The element's name, or nil for a text.
  var name: String? { get }
  var parent: Self? { get }
  /// All nodes below this one, in document order.
  var descendants: [Self] { get }
  /// All nodes of the page, in document order.
  var page: [Self] { get }
  var textContent: String { get }

  func attribute(_ name: String) -> String?
}

extension PlacedNode: PageNode {
  package var page: [PlacedNode] { site.tree.placedNodes }
}

extension HTMLNode: PageNode {
  package var page: [HTMLNode] { (Array(lineage).last ?? self).descendants }
}

extension PageNode {
  /// This node and those around it, innermost first. A key path here would be built at each call.
  package var lineage: some Sequence<Self> { sequence(first: self) { $0.parent } }

  /// The form that this node is, names with its `form` attribute, or else is in.
  package var form: Self? {
    guard let id = attribute("form") else { return lineage.first { $0.name == "form" } }
    return page.first { $0.attribute("id") == id }.flatMap { $0.name == "form" ? $0 : nil }
  }

  /// Returns whether this node is part of a form, or is inside any other element.
  package func belongs(to owner: Self) -> Bool {
    // An element around a group of boxes goes where they do.
    let control = name == "fieldset" && !has("form") ? descendants.first { $0.isField } : self
    guard owner.name == "form", let id = control?.attribute("form") else {
      return lineage.contains { $0.id == owner.id }
    }
    return id == owner.attribute("id")
  }

  /// The nodes of a form: those in it that no other form has, and those that name it.
  package var formMembers: [Self] {
    (has("id") ? page : descendants).filter { $0.id != id && $0.belongs(to: self) }
  }

  /// The options of a `select`.
  package var options: [Self] { descendants.filter { $0.name == "option" } }

  package func has(_ attribute: String) -> Bool { self.attribute(attribute) != nil }

  // MARK: Kinds of element

  /// The `type` of an `input`, and nil for any other node.
  package var inputType: String? { name == "input" ? type ?? "text" : nil }

  /// Whether this is a field or a button.
  package var isControl: Bool {
    name == "input" || name == "button" || name == "textarea" || name == "select"
  }

  /// Whether this element holds a value that the visitor gives.
  package var isField: Bool { isControl && !isButton }

  /// Whether this is a checkbox or a radio button.
  package var isTickable: Bool { inputType == "checkbox" || inputType == "radio" }

  package var isButton: Bool {
    name == "button" || ["submit", "image", "reset", "button"].contains(inputType)
  }

  package var isSubmitButton: Bool { isButton && type != "button" && type != "reset" }

  /// Whether scripts or raw markup may give the element fields or values that no view wrote.
  var isOpaque: Bool {
    isWebComponent || has(ReservedAttribute.markup) || has("data-weft-hook")
      || has("data-weft-properties") || has("contenteditable")
  }

  /// What a checkbox, a radio button or an option sends when it is chosen.
  package var choiceValue: String {
    if let value = attribute("value") { return value }
    guard name == "option" else { return "on" }
    let words = textContent.utf8.split { " \t\n\r\u{C}".utf8.contains($0) }
    return String(decoding: Array(words.joined(separator: " ".utf8)), as: UTF8.self)
  }

  private var type: String? { attribute("type")?.lowercased() }
  private var isWebComponent: Bool { name?.utf8.contains(UInt8(ascii: "-")) == true }

  // MARK: What a visitor can do

  /// Whether the element matches `:disabled`. A `div` or a link never does.
  package var isDisabled: Bool {
    if name == "option" {
      return has("disabled") || parent.map { $0.name == "optgroup" && $0.has("disabled") } == true
    }
    return (isControl || name == "fieldset") && isDisabledByItselfOrFieldset
  }

  /// Whether the element is inside an inert one. A modal dialog is lifted out of what is around it.
  package var isInert: Bool {
    for element in lineage {
      if element.has("inert") { return true }
      if element.attribute("data-weft-dialog") == "open" { break }
    }
    return false
  }

  package var isReadOnly: Bool {
    has("readonly") && name != "select"
      && !["checkbox", "radio", "range", "color", "file", "hidden"].contains(inputType)
  }

  /// Returns false if the element is disabled or inert, and a browser would not fire this event.
  func canFire(_ event: String) -> Bool {
    if Trigger.isAction(event) { return !ignoresVisitor && !isInert }
    // A web component tells what a visitor did by events of its own naming.
    return !(isWebComponent && event != "blur" && !event.hasPrefix("weft-") && ignoresVisitor)
  }

  /// Whether the element is disabled, or is in a disabled button or a disabled view.
  private var ignoresVisitor: Bool {
    if has(ReservedAttribute.disabled) { return true }
    if isControl || name == "option" { return isDisabled }
    if isWebComponent { return isDisabledByItselfOrFieldset }
    return lineage.contains { $0.name == "button" && $0.isDisabled }
  }

  /// A disabled `fieldset` disables all that is in it, except in its first `legend`.
  private var isDisabledByItselfOrFieldset: Bool {
    has("disabled")
      || zip(lineage, lineage.dropFirst()).contains { child, parent in
        parent.name == "fieldset" && parent.has("disabled") && !child.isFirstLegend(of: parent)
      }
  }

  private func isFirstLegend(of fieldset: Self) -> Bool {
    name == "legend"
      && fieldset.descendants.first { $0.name == "legend" && $0.parent?.id == fieldset.id }?.id
        == id
  }

  // MARK: Secrets

  /// Whether the element is marked `.sensitive()`, or is inside one that is.
  package var isSensitive: Bool { lineage.contains { $0.has(ReservedAttribute.sensitive) } }

  /// Whether this is a field whose text is kept out of markup, saved state, logs and the inspector.
  package var isSecretField: Bool {
    isField && (isSecret(type: inputType, autocomplete: attribute("autocomplete")) || isSensitive)
  }
}

/// Returns whether a field with these attributes is for a password, a payment card or a one-time code.
func isSecret(type: String?, autocomplete: String?) -> Bool {
  if type == "password" { return true }
  guard autocomplete?.utf8.contains(UInt8(ascii: "-")) == true else { return false }
  return autocomplete?.lowercased().split(whereSeparator: \.isWhitespace).contains { token in
    token.hasSuffix("-password") || token.hasPrefix("cc-exp")
      || ["cc-number", "cc-csc", "one-time-code"].contains(token)
  } ?? false
}

extension Trigger {
  /// Returns true for an event that a visitor does to an element. The others only report, as a
  /// blur, a size or a hook's message does, and they come from disabled elements too.
  package static func isAction(_ event: String) -> Bool {
    switch event {
    case "click", "input", "change", "submit", "reset", "dblclick", "auxclick", "contextmenu",
      "pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend", "focus",
      "focusin", "beforeinput", "paste", "cut", "drop", "weft-files", "weft-drop", "weft-select":
      true
    default: event.utf8.starts(with: "key".utf8)
    }
  }

  /// Returns true for an action by which a visitor asks for something to be done, as opposed to an
  /// edit or a movement.
  package static func isCommand(_ event: String) -> Bool {
    switch event {
    case "click", "submit", "dblclick", "weft-drop": true
    default: event.hasPrefix("key") && event.contains(":") && !event.hasSuffix(":Escape")
    }
  }
}

extension TreeWriter {
  /// Has the tree check its events from here on, because an element may be disabled or inert.
  func checkForDisabledElements() {
    filterEvents { event, element in element.canFire(event) }
  }
}
