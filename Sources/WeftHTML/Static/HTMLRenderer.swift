/// Renders into nodes in memory, which can then be written out as HTML.
package final class HTMLRenderer: Renderer {
  package let root = HTMLNode(element: "body")
  private let isLive: Bool

  /// With `isLive`, elements say which events they listen for, as the client needs to know.
  package init(isLive: Bool) {
    self.isLive = isLive
  }

  package func mount(_ insertion: Insertion, at position: Position<HTMLNode>) -> [HTMLNode] {
    var nodes: [HTMLNode] = []
    var outermost: [HTMLNode] = []
    var open: [HTMLNode] = []

    func add(_ node: HTMLNode) -> HTMLNode {
      nodes.append(node)
      if let parent = open.last { parent.append(node) } else { outermost.append(node) }
      return node
    }

    insertion.walk { step in
      switch step {
      case .open(let name, _): open.append(add(HTMLNode(element: name)))
      case .attribute(let name, let value): open.last?.setAttribute(name, to: value)
      case .triggers(let triggers): open.last.map { update($0, with: .triggers(triggers)) }
      case .text(let text, _): _ = add(HTMLNode(text: text))
      case .close: open.removeLast()
      }
    }
    position.parent.insert(outermost, after: position.previous)
    return nodes
  }

  package func update(_ target: HTMLNode, with change: NodeChange) {
    switch change {
    case .text(let text):
      target.text = text
    case .attribute(let name, let value):
      target.setAttribute(name, to: value)
    case .triggers(let triggers):
      guard isLive else { return }
      target.setAttribute(ReservedAttribute.triggers, to: Trigger.attributeValue(of: triggers))
    }
  }

  package func move(_ siblings: Siblings<HTMLNode>, to position: Position<HTMLNode>) {
    let nodes = siblings.first.siblings(through: siblings.last) ?? []
    for node in nodes { node.remove() }
    position.parent.insert(nodes, after: position.previous)
  }

  package func unmount(_ siblings: Siblings<HTMLNode>, completion: @escaping () -> Void) {
    for node in siblings.first.siblings(through: siblings.last) ?? [] { node.remove() }
    completion()
  }

  /// Returns a copy of what `tree` has mounted, under a `body`.
  package static func snapshot(of tree: Tree, isLive: Bool) -> HTMLNode {
    let renderer = HTMLRenderer(isLive: isLive)
    _ = renderer.mount(tree.content, at: Position(parent: renderer.root, previous: nil))
    return renderer.root
  }
}
