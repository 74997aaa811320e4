extension HTMLNode {
  /// How messages name this element: `button#save`, `li.done`, or for text its parent's name.
  package var summary: String {
    guard let name else { return parent?.summary ?? "text" }
    if let id = attribute("id") { return "\(name)#\(id)" }
    return ([name] + classes).joined(separator: ".")
  }

  package var classes: [String] {
    attribute("class")?.split(whereSeparator: \.isWhitespace).map(String.init) ?? []
  }

  /// The markup as indented lines, for people to read and for comparing pages.
  ///
  /// Attributes are sorted, adjacent texts are joined, and listeners and pending marks are left out.
  package func outline(indent: String = "") -> [String] {
    func oneLine(_ text: String) -> String {
      HTMLNode(text: text).outerHTML().replacing("\n", with: "&#10;")
    }
    guard let name else { return text.isEmpty ? [] : [indent + oneLine(text)] }

    let shown = attributes.filter {
      $0.name != ReservedAttribute.triggers && $0.name != ReservedAttribute.pending
    }
    let list = shown.sorted { $0.name < $1.name }.map {
      " \($0.name)=\"\(oneLine($0.value).replacing("\"", with: "&quot;"))\""
    }
    let start = "\(indent)<\(name)\(list.joined())>"
    let children = children
    guard children.contains(where: { $0.name != nil }) else {
      let isVoid = children.isEmpty && ParserContext.html.isVoid(name)
      return [isVoid ? start : "\(start)\(oneLine(textContent))</\(name)>"]
    }
    return [start] + Self.outline(of: children, indent: indent + "  ") + ["\(indent)</\(name)>"]
  }

  package static func outline(of nodes: [HTMLNode], indent: String = "") -> [String] {
    var lines: [String] = []
    var text = ""
    for node in nodes {
      text += node.text
      guard node.name != nil else { continue }
      lines += HTMLNode(text: text).outline(indent: indent) + node.outline(indent: indent)
      text = ""
    }
    return lines + HTMLNode(text: text).outline(indent: indent)
  }
}
