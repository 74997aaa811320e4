/// An element or a text node in memory.
package final class HTMLNode {
  /// The element's name, or nil for text.
  package let name: String?
  package var text: String
  package private(set) var attributes: [(name: String, value: String)] = []
  package private(set) var children: [HTMLNode] = []
  package private(set) weak var parent: HTMLNode?

  package init(element name: String) {
    self.name = name
    text = ""
  }

  package init(text: String) {
    name = nil
    self.text = text
  }

  /// The text of this node and all below it.
  package var textContent: String { text + children.map(\.textContent).joined() }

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
    let index = children.lastIndex { $0 === previous }.map { $0 + 1 } ?? 0
    children.insert(contentsOf: nodes, at: index)
    for node in nodes { node.parent = self }
  }

  package func append(_ node: HTMLNode) {
    children.append(node)
    node.parent = self
  }

  /// Takes out the children from `first` to `last`. Returns none if they are not such a run.
  @discardableResult
  package func remove(from first: HTMLNode, through last: HTMLNode) -> [HTMLNode] {
    guard let start = children.firstIndex(where: { $0 === first }),
      let end = children[start...].firstIndex(where: { $0 === last })
    else { return [] }
    let removed = Array(children[start...end])
    children.removeSubrange(start...end)
    for node in removed { node.parent = nil }
    return removed
  }
}
