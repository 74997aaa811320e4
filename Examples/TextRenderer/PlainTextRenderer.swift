import Weft

/// Keeps a tree of ``TextNode``s in step with a view.
final class PlainTextRenderer: Renderer {
  let root = TextNode(id: 0, name: "column")

  func mount(_ insertion: Insertion, at position: Position<TextNode>) -> [TextNode] {
    var nodes: [TextNode] = []
    var outermost: [TextNode] = []
    var open: [TextNode] = []

    func add(_ node: TextNode) -> TextNode {
      nodes.append(node)
      if let parent = open.last {
        parent.insert([node], after: parent.children.last)
      } else {
        outermost.append(node)
      }
      return node
    }

    insertion.walk { step in
      switch step {
      case .open(let name, let id): open.append(add(TextNode(id: id, name: name)))
      case .text(let text, let id): add(TextNode(id: id)).text = text
      case .close: open.removeLast()
      case .attribute, .triggers: break
      }
    }
    position.parent.insert(outermost, after: position.previous)
    return nodes
  }

  func update(_ target: TextNode, with change: NodeChange) {
    if case .text(let text) = change { target.text = text }
  }

  func move(_ siblings: Siblings<TextNode>, to position: Position<TextNode>) {
    let nodes = position.parent.remove(from: siblings.first, through: siblings.last)
    position.parent.insert(nodes, after: position.previous)
  }

  func unmount(_ siblings: Siblings<TextNode>, completion: @escaping () -> Void) {
    siblings.first.parent?.remove(from: siblings.first, through: siblings.last)
    completion()
  }
}
