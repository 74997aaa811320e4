/// A name for a place in the tree that holds across processes and ignores wrapping elements.
///
/// `Todos/ForEach[7]/Row.draft` is a cell, and `Todos/if#2[true]@click#2` is the second click
/// handler in the first branch of the second condition of `Todos`. A ``BuiltInView`` takes one step.
struct StablePath: CustomStringConvertible {
  enum Step {
    /// A view or a list, with the number of siblings before it that have the same label.
    case node(Node, earlierUses: Int)
    /// The key of a row, in its brackets.
    case key(String, Row)
    case part(PathPart)
  }

  struct Row {
    let list: KeyedList
    let node: Node

    var index: Int { node.index }
  }

  private(set) var steps: [Step] = []

  /// The rows on the way whose keys are data, and not the branches of a condition.
  var rows: [Row] {
    steps.compactMap { if case .key(_, let row) = $0, row.list.hasKeysOfData { row } else { nil } }
  }

  /// Creates the path of a node, or of what that node writes directly in a built-in view's `part`.
  /// It starts below `ancestor`, or else at the root.
  init(of node: Node, part: PathPart? = nil, below ancestor: Node? = nil) {
    appendSteps(of: node, below: ancestor)
    if let part { steps.append(.part(part)) }
  }

  var description: String {
    var text = ""
    for (index, step) in steps.enumerated() {
      switch step {
      case .node(let node, let earlierUses):
        text += (text.isEmpty ? "" : "/") + Self.numbered(node.label, after: earlierUses)
      case .key(let key, _): text += key
      case .part(.content) where index < steps.count - 1: break
      case .part(let part): text += ":\(part)"
      }
    }
    return text
  }

  /// Returns `name`, with a number from its second use on.
  static func numbered(_ name: String, after earlierUses: Int) -> String {
    earlierUses == 0 ? name : "\(name)#\(earlierUses + 1)"
  }

  private static func bracketed(_ key: String) -> String {
    guard key.utf8.contains(where: "\\]".utf8.contains) else { return "[\(key)]" }
    return "[\(key.replacing("\\", with: "\\\\").replacing("]", with: "\\]"))]"
  }

  private mutating func appendSteps(of node: Node, below ancestor: Node?) {
    guard node !== ancestor, let parent = node.parent else { return }
    appendSteps(of: parent, below: ancestor)
    if parent is PortalNode { return }
    let position = node.pathPosition
    if let list = parent as? KeyedList {
      guard list.showsKeys else { return }
      if let key = list.describeKey(at: node.index) {
        steps.append(.key(Self.bracketed(key), Row(list: list, node: node)))
      }
      if list.kind == .forEach, node is ViewNode, !position.isHidden {
        steps.append(.node(node, earlierUses: 0))
      }
      return
    }
    if let part = position.part { steps.append(.part(part)) }
    guard !position.isHidden, (node as? KeyedList)?.kind != .erased else { return }
    let label = node.label
    let earlierUses = parent.children[..<node.index].count {
      $0.label == label && $0.pathPosition == position
    }
    steps.append(.node(node, earlierUses: earlierUses))
  }
}

extension Node {
  /// The name of the nearest of the author's views.
  final var viewName: String {
    enclosingViews.first(where: \.isAuthors)?.type.name ?? "The page"
  }

  /// The node's stable path. A node that is hidden in a built-in view has the path of that view.
  final var stablePath: String { StablePath(of: self).description }
}

extension Block {
  /// Returns the stable path of the view, row, branch or part that wrote the element at `index`.
  final func stablePath(ofElementAt index: Int) -> StablePath {
    StablePath(of: self, part: shape.nodes[index].pathPart)
  }
}

extension Tree {
  /// The stable paths of all state cells that have one, in tree order.
  package var statePaths: [String] {
    cells.map(\.path)
  }

  /// The state cells that have a stable path, in tree order.
  package var cells: [SavedCell] {
    func cells(in node: Node) -> [SavedCell] {
      let inner = node.children.flatMap(cells)
      guard let view = node as? ViewNode else { return inner }
      return view.cells.indices.filter { view.pathName(ofCell: $0) != nil }
        .map { SavedCell(source: view.cells[$0], node: view, index: $0) } + inner
    }
    return root.map(cells) ?? []
  }

  /// The ids of the nodes that listen for events. Node 0 is the page as a whole.
  package var listeningIDs: [Int] { [0] + listeners.ids }

  /// Returns the stable path of the handler that node `id` has for `event`.
  package func handlerPath(for event: String, on id: Int) -> String? {
    if id == 0 { return pageHandlers[event] == nil ? nil : "page@\(event)" }
    return handlerPlace(for: event, on: id).map {
      "\($0.path)@\(StablePath.numbered(event, after: $0.earlierUses))"
    }
  }

  /// Returns where a handler is written, and how many handlers for the same event come before it
  /// there.
  func handlerPlace(for event: String, on id: Int) -> (path: StablePath, earlierUses: Int)? {
    guard let block = listeners[id], let index = block.indexOfListener(id) else { return nil }
    let elements = block.shape.nodes
    guard elements[index].triggers.contains(where: { $0.name == event }) else { return nil }
    let earlierUses = elements[..<index].filter { $0.pathPart == elements[index].pathPart }
      .flatMap(\.triggers).count { $0.name == event }
    return (block.stablePath(ofElementAt: index), earlierUses)
  }
}
