/// HTML's rules for what a visitor can do with an element.
extension PageNode {
  var isField: Bool { (name == "input" && !isButton) || name == "textarea" || name == "select" }
  var isTickable: Bool { name == "input" && (type == "checkbox" || type == "radio") }

  var isButton: Bool {
    name == "button" || (name == "input" && ["submit", "image", "reset", "button"].contains(type))
  }

  var isSubmitButton: Bool { isButton && type != "button" && type != "reset" }

  var type: String { self["type"]?.lowercased() ?? "" }

  /// Whether scripts or raw markup may give the element fields or values that no view wrote.
  var isOpaque: Bool {
    isCustom || has("data-weft-html") || has("data-weft-hook") || has("data-weft-properties")
      || has("contenteditable")
  }

  var isCustom: Bool { name?.utf8.contains(UInt8(ascii: "-")) == true }

  /// A `div` or a link ignores `disabled`, and so does what is in a `fieldset`'s first `legend`.
  var isDisabled: Bool {
    if has(Trigger.disabledAttribute) { return true }
    if name == "option" {
      return has("disabled") || parent.map { $0.name == "optgroup" && $0.has("disabled") } == true
    }
    guard isField || isButton || isCustom else {
      return lineage.contains { $0.name == "button" && $0.isDisabled }
    }
    return has("disabled")
      || zip(lineage, lineage.dropFirst()).contains { child, parent in
        parent.name == "fieldset" && parent.has("disabled") && !child.isFirstLegend(of: parent)
      }
  }

  /// A modal dialog is lifted out of whatever is around it.
  var isInert: Bool {
    for element in lineage {
      if element.has("inert") { return true }
      if element["data-weft-dialog"] == "open" { break }
    }
    return false
  }

  var isReadOnly: Bool {
    has("readonly") && name != "select"
      && !["checkbox", "radio", "range", "color", "file", "hidden"].contains(type)
  }

  /// What a box or an option sends when it is chosen.
  var choiceValue: String {
    if let value = self["value"] { return value }
    guard name == "option" else { return "on" }
    let words = textContent.utf8.split { " \t\n\r\u{C}".utf8.contains($0) }
    return String(decoding: Array(words.joined(separator: " ".utf8)), as: UTF8.self)
  }

  private func isFirstLegend(of fieldset: PageNode) -> Bool {
    name == "legend"
      && fieldset.descendants.first { $0.name == "legend" && $0.parent?.id == fieldset.id }?.id
        == id
  }
}

extension ElementHandle {
  /// Whether the element is on the page, and neither it nor a `fieldset` around it is disabled.
  package var isEnabled: Bool {
    guard let block, id != nil else { return false }
    let element = PageNode(NodeReference(block, index: index))
    // What is bound may also be any element around a group of boxes.
    guard !element.isField else { return !element.isDisabled }
    return !element.lineage.contains { $0.has("disabled") }
  }
}
