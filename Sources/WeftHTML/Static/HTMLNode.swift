/// An element or a text node in memory. Children are a linked list, so each change takes constant
/// time however many siblings there are.
package final class HTMLNode {
  /// The element's name, or nil for text.
  package let name: String?
  package var text: String
  package private(set) var attributes: [(name: String, value: String)] = []
  package private(set) weak var parent: HTMLNode?
  package private(set) var next: HTMLNode?
  package private(set) unowned var previous: HTMLNode?
  private var first: HTMLNode?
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
    // One by one: releasing a long list from its head would recurse through all of it.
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
      (node.parent, node.previous) = (self, previous)
      node.next = previous == nil ? first : previous?.next
      if let next = node.next { next.previous = node } else { last = node }
      if let previous { previous.next = node } else { first = node }
      previous = node
    }
  }

  package func append(_ node: HTMLNode) {
    insert([node], after: last)
  }

  /// The siblings from this node to `end`, or nil if `end` does not follow.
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
    (child.parent, child.previous, child.next) = (nil, nil, nil)
  }
}
