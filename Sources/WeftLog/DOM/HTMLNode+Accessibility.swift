// What a visitor perceives of an element, as far as markup alone tells it. No stylesheet is read.
extension HTMLNode {
  /// The attribute that a popover of a test page has while it shows.
  package static let openMark = "data-weft-open"

  private static let roles = [
    "article": "article", "aside": "complementary", "button": "button", "dialog": "dialog",
    "fieldset": "group", "footer": "contentinfo", "form": "form", "h1": "heading", "h2": "heading",
    "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading", "header": "banner",
    "hr": "separator", "img": "img", "li": "listitem", "main": "main", "nav": "navigation",
    "ol": "list", "option": "option", "output": "status", "progress": "progressbar",
    "section": "region", "table": "table", "td": "cell", "textarea": "textbox",
    "th": "columnheader", "tr": "row", "ul": "list",
  ]
  private static let inputRoles = [
    "button": "button", "checkbox": "checkbox", "image": "button", "number": "spinbutton",
    "radio": "radio", "range": "slider", "reset": "button", "search": "searchbox",
    "submit": "button",
  ]
  /// The elements whose text runs on with the text around them.
  private static let inline: Set = [
    "a", "abbr", "b", "bdi", "cite", "code", "data", "del", "em", "i", "ins", "kbd", "mark",
    "output", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "var",
  ]

  package var isHostOfContextMenu: Bool { has("data-weft-menu") && !has("aria-haspopup") }

  package var isHidden: Bool { lineage.contains(where: \.hidesItself) }

  private var hidesItself: Bool {
    attribute("hidden") != nil || inputType == "hidden"
      || ["script", "style", "template", "noscript"].contains(name)
      || (name == "dialog" && attribute("open") == nil) || classes.contains("weft-invisible")
      || (classes.contains("weft-menu") && !has(HTMLNode.openMark))
  }

  /// The text as one line, with a space between blocks.
  package var visibleText: String { isHidden ? "" : spacedText().squeezed }

  /// With `isSpoken`, the text as a screen reader has it: with images and without decoration.
  private func spacedText(isSpoken: Bool = false) -> String {
    guard let name else { return text }
    guard !hidesItself, !(isSpoken && attribute("aria-hidden") == "true") else { return "" }
    if isSpoken, let alternative = attribute("aria-label") ?? attribute("alt") {
      return " \(alternative) "
    }
    let inner = children.map { $0.spacedText(isSpoken: isSpoken) }.joined()
    return Self.inline.contains(name) ? inner : " \(inner) "
  }

  package var role: String? {
    if let role = attribute("role") { return role }
    if let inputType { return Self.inputRoles[inputType] ?? "textbox" }
    if name == "select" { return attribute("multiple") == nil ? "combobox" : "listbox" }
    return name == "a" && attribute("href") != nil ? "link" : name.flatMap { Self.roles[$0] }
  }

  /// The control that this `label` names.
  package var labelledControl: HTMLNode? {
    guard name == "label" else { return nil }
    guard let id = attribute("for") else { return descendants.first(where: \.isField) }
    return page.first { $0.attribute("id") == id && $0.isControl }
  }

  package var label: String? {
    if let ids = attribute("aria-labelledby")?.split(separator: " ") {
      return ids.compactMap { id in page.first { $0.attribute("id") == String(id) }?.visibleText }
        .joined(separator: " ")
    }
    if let label = attribute("aria-label") { return label.squeezed }
    guard isField else { return nil }
    let candidates = attribute("id") == nil ? Array(lineage) : page
    let id = attribute("id")
    let label = candidates.first { label in
      label.name == "label" && label.attribute("for") ?? id == id && label.labelledControl === self
    }
    // The options of a wrapped select are not part of its label.
    return label?.children.filter { $0 !== self }.map { $0.spacedText(isSpoken: true) }.joined()
      .squeezed
      ?? attribute("placeholder")?.squeezed
  }

  package var accessibleName: String {
    let spoken = spacedText(isSpoken: true).squeezed
    return label ?? (spoken.isEmpty ? nil : spoken)
      ?? ((inputType == nil ? nil : attribute("value")) ?? attribute("title") ?? "").squeezed
  }
}

extension MemoryDOM {
  /// Opens the dialogs that the server has presented, as a browser does by itself. False takes that back.
  package func showDialogs(_ shows: Bool = true) {
    for node in nodes.values where node.name == "dialog" {
      guard let state = node.attribute("data-weft-dialog") else { continue }
      node.setAttribute("open", to: shows && state == "open" ? "" : nil)
    }
  }
}
