/// A page in memory that frames apply to, as they do to a browser's. No frame can make it trap.
package final class MemoryDOM {
  /// A frame that does not fit the page.
  package struct Mismatch: Error, CustomStringConvertible {
    package let description: String
  }

  package private(set) var body = HTMLNode(element: "body")
  package private(set) var title = ""
  package private(set) var head = ""
  package private(set) var notices: [String] = []
  /// The live nodes by id. The body is 0.
  package private(set) var nodes: [Int: HTMLNode] = [:]
  /// What the last mount operation made.
  package private(set) var lastMount = Mount()
  private var ids: [ObjectIdentifier: Int] = [:]
  private var nextID = 0
  private var builder = SubtreeBuilder()
  private let capacity: Int

  /// `capacity` is the most nodes that the page can hold, by default far more than a browser can.
  package init(capacity: Int = 2_000_000) {
    self.capacity = capacity
    register(body)
  }

  package func id(of node: HTMLNode) -> Int? { ids[ObjectIdentifier(node)] }

  package func apply(_ frame: Frame) throws(Mismatch) {
    for operation in frame.operations { try apply(operation) }
  }

  package func apply(_ operation: Frame.Operation) throws(Mismatch) {
    switch operation {
    case .text(let id, let text):
      let node = try node(id)
      guard node.name == nil else { throw Mismatch(description: "node \(id) is not a text") }
      node.text = text
    case .append, .editPath:
      try apply(withWholeValue(operation))
    case .attribute(let id, let name, let value):
      try element(id).setAttribute(Self.checked(name: name), to: value)
    case .mount(let parentID, let previous, let content):
      let parent = try element(parentID)
      lastMount = try builder.build(
        content, depth: parent.lineage.count { _ in true }, room: capacity - nodes.count)
      try insert(lastMount.nodes, in: parent, after: previous)
      for node in lastMount.nodes { register(node) }
    case .move(let first, let last, let previous):
      let (parent, moved) = try siblings(first, last)
      for node in moved { node.remove() }
      try insert(moved, in: parent, after: previous)
    case .remove(let first, let last):
      for node in try siblings(first, last).nodes {
        node.remove()
        forget(node)
      }
    case .pending(let id, let isPending):
      try element(id).setAttribute(ReservedAttribute.pending, to: isPending ? "" : nil)
    case .title(let text): title = text
    case .head(let markup): head = markup
    case .notice(let text): notices.append(text)
    case .command(let id, _, _): _ = try element(id)
    case .epoch(_, .adopt), .load: break
    case .epoch:
      body = HTMLNode(element: "body")
      nodes = [:]
      ids = [:]
      nextID = 0
      register(body)
    }
  }

  /// Returns an operation that does the same, and does not build on a node's present value.
  func withWholeValue(_ operation: Frame.Operation) throws(Mismatch) -> Frame.Operation {
    switch operation {
    case .append(let id, let text):
      return .text(node: id, try node(id).text + text)
    case .editPath(let id, let edit):
      guard let path = try element(edit.source).attribute("d").flatMap(edit.applied) else {
        throw Mismatch(description: "an edit does not fit the path of node \(edit.source)")
      }
      return .attribute(node: id, name: "d", value: path)
    default:
      return operation
    }
  }

  package func node(_ id: Int) throws(Mismatch) -> HTMLNode {
    guard let node = nodes[id] else { throw Mismatch(description: "there is no node \(id)") }
    return node
  }

  func siblings(_ first: Int, _ last: Int) throws(Mismatch) -> (HTMLNode, nodes: [HTMLNode]) {
    let start = try node(first)
    let end = try node(last)
    guard let parent = start.parent, let run = start.siblings(through: end) else {
      throw Mismatch(description: "nodes \(first) to \(last) are not siblings in order")
    }
    return (parent, run)
  }

  /// Names are written into markup as they are, so a damaged one would change the page.
  static func checked(name: String) throws(Mismatch) -> String {
    guard name.isMarkupName else {
      throw Mismatch(description: "\(name.debugDescription) is not a valid name")
    }
    return name
  }

  private func element(_ id: Int) throws(Mismatch) -> HTMLNode {
    let node = try node(id)
    guard node.name != nil else { throw Mismatch(description: "node \(id) is not an element") }
    return node
  }

  private func insert(_ new: [HTMLNode], in parent: HTMLNode, after id: Int) throws(Mismatch) {
    let previous = id == 0 ? nil : try node(id)
    guard previous == nil || previous?.parent === parent else {
      throw Mismatch(description: "node \(id) has another parent")
    }
    parent.insert(new, after: previous)
  }

  private func register(_ root: HTMLNode) {
    for node in root.withDescendants {
      nodes[nextID] = node
      ids[ObjectIdentifier(node)] = nextID
      nextID += 1
    }
  }

  private func forget(_ root: HTMLNode) {
    for node in root.withDescendants {
      if let id = ids.removeValue(forKey: ObjectIdentifier(node)) { nodes[id] = nil }
    }
  }
}

extension HTMLNode {
  /// The events that the element listens for.
  package var triggers: [Trigger] { Trigger.parse(attribute(ReservedAttribute.triggers) ?? "") }
}
