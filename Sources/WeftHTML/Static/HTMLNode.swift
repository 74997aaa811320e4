/// An element or a text node in memory. Children are a linked list, so each change takes constant
/// time however many siblings there are.
package final class HTMLNode {
  /// The element's name, or nil for text.
  package let name: String?
  package var text: String
  package private(set) var attributes: [(name: String, value: String)] = []
  // A node takes its children out before it goes. A weak reference would slow down every release.
  package private(set) unowned var parent: HTMLNode?
  package private(set) var next: HTMLNode?
  package private(set) unowned var previous: HTMLNode?
  package private(set) var first: HTMLNode?
  private unowned var last: HTMLNode?
  private var knownPosition = 1
  private var areChildrenCounted = false

  package init(element name: String) {
    self.name = name
    text = ""
  }

  package init(text: String) {
    name = nil
    self.text = text
  }

  deinit {
    // The children go one by one, because releasing a long list from its head would recurse through
    // all of it.
    while let last { unlink(last) }
  }

  package var children: [HTMLNode] { first.map { Array(sequence(first: $0, next: \.next)) } ?? [] }

  /// An element's place among its parent's elements, from 1. They are counted once per change.
  package var position: Int {
    if let parent, !parent.areChildrenCounted {
      let elements = parent.children.filter { $0.name != nil }
      for (offset, element) in elements.enumerated() { element.knownPosition = offset + 1 }
      parent.areChildrenCounted = true
    }
    return knownPosition
  }

  /// All nodes below this one, in document order.
  package var descendants: [HTMLNode] {
    var found: [HTMLNode] = []
    func visit(_ node: HTMLNode) {
      for child in node.children {
        found.append(child)
        visit(child)
      }
    }
    visit(self)
    return found
  }

  /// This node and all below it, in document order.
  package var withDescendants: [HTMLNode] { [self] + descendants }

  /// Whether one of this element's async handlers is suspended.
  package var isPending: Bool { attribute(ReservedAttribute.pending) != nil }

  /// The text of this node and all below it.
  package var textContent: String { text + descendants.map(\.text).joined() }

  package func attribute(_ name: String) -> String? {
    attributes.first { $0.name == name }?.value
  }

  package func setAttribute(_ name: String, to value: String?) {
    let index = attributes.firstIndex { $0.name == name }
    switch (index, value) {
    case (let index?, let value?): attributes[index].value = value
    case (let index?, nil): attributes.remove(at: index)
    case (nil, let value?): attributes.append((name, value))
    case (nil, nil): break
    }
  }

  /// Inserts `nodes` after the child `previous`, or with nil at the start.
  package func insert(_ nodes: [HTMLNode], after previous: HTMLNode?) {
    var previous = previous
    areChildrenCounted = false
    for node in nodes {
      node.parent = self
      node.previous = previous
      node.next = previous == nil ? first : previous?.next
      if let next = node.next { next.previous = node } else { last = node }
      if let previous { previous.next = node } else { first = node }
      previous = node
    }
  }

  package func append(_ node: HTMLNode) {
    insert([node], after: last)
  }

  /// Returns the siblings from this node to `end`, or nil if `end` does not follow.
  package func siblings(through end: HTMLNode) -> [HTMLNode]? {
    let run = Array(sequence(first: self) { $0 === end ? nil : $0.next })
    return run.last === end ? run : nil
  }

  /// Takes the node out of its parent.
  package func remove() {
    parent?.unlink(self)
  }

  private func unlink(_ child: HTMLNode) {
    areChildrenCounted = false
    if let next = child.next { next.previous = child.previous } else { last = child.previous }
    if let previous = child.previous { previous.next = child.next } else { first = child.next }
    child.parent = nil
    child.previous = nil
    child.next = nil
  }

  /// Returns the markup of this node's children. With `isLive` it keeps the marks that the client
  /// needs.
  package func innerHTML(isLive: Bool = false, in context: ParserContext = .html) -> String {
    var writer = MarkupWriter(isLive: isLive)
    for child in children { writer.write(child, in: context) }
    return String(decoding: writer.bytes, as: UTF8.self)
  }

  package func outerHTML() -> String {
    var writer = MarkupWriter(isLive: false)
    writer.write(self, in: .html)
    return String(decoding: writer.bytes, as: UTF8.self)
  }

  /// How messages name this element: `button#save`, `li.done`, or for text its parent's name.
  package var summary: String {
    guard let name else { return parent?.summary ?? "text" }
    if let id = attribute("id") { return "\(name)#\(id)" }
    return ([name] + classes).joined(separator: ".")
  }

  package var classes: [String] {
    attribute("class")?.split(whereSeparator: \.isWhitespace).map(String.init) ?? []
  }

  /// Returns the markup as indented lines, for people to read and for comparing pages.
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

/// Writes nodes so that an HTML parser reads back the same text and the same elements.
private struct MarkupWriter {
  let isLive: Bool
  var bytes: [UInt8] = []

  mutating func write(_ node: HTMLNode, in context: ParserContext) {
    guard let name = node.name else {
      if let raw = context.rawText(node.text) {
        bytes += raw.utf8
      } else {
        bytes.append(escaping: node.text)
      }
      return
    }
    guard !context.isRaw else { return }
    let markup = node.attribute(ReservedAttribute.markup)
    bytes += "<\(name)".utf8
    for (name, value) in node.attributes where name != ReservedAttribute.markup {
      bytes.append(attribute: name, value: value)
    }
    if isLive, markup != nil { bytes += " \(ReservedAttribute.markup)=\"\"".utf8 }
    bytes.append(UInt8(ascii: ">"))

    let lowercased = name.lowercased()
    if context.isVoid(lowercased) { return }
    let contentStart = bytes.count
    if let markup { bytes += markup.utf8 }
    let inner = context.inside(lowercased)
    for child in node.children { write(child, in: inner) }
    if context.dropsLeadingNewline(in: lowercased), bytes[contentStart...].first == 0x0A {
      bytes.insert(0x0A, at: contentStart)
    }
    bytes += "</\(name)>".utf8
  }
}

extension String {
  /// The text without spaces at the ends, and with single spaces inside, as a browser shows text.
  package var squeezed: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

  /// The text without the white space around it, or nil if that is all of it.
  package var trimmedUnlessBlank: String? {
    lastIndex { !$0.isWhitespace }.map { String(self[...$0].drop(while: \.isWhitespace)) }
  }

  var trimmed: String { trimmedUnlessBlank ?? "" }
}
