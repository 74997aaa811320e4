import WeftHTML

/// A page in memory that frames apply to, as they do to a browser's.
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
  private var ids: [ObjectIdentifier: Int] = [:]
  private var nextID = 0
  private var templates: [Int: [MountItem.Part]] = [:]

  package init() {
    register(body)
  }

  package func id(of node: HTMLNode) -> Int? { ids[ObjectIdentifier(node)] }

  package func apply(_ frame: Frame) throws(Mismatch) {
    for operation in frame.operations { try apply(operation) }
  }

  package func apply(_ operation: Frame.Operation) throws(Mismatch) {
    switch operation {
    case .text(let id, let text):
      try node(id).text = text
    case .attribute(let id, let name, let value):
      try node(id).setAttribute(name, to: value)
    case .mount(let parent, let previous, let content):
      var builder = SubtreeBuilder(content: content[...], templates: templates)
      let built = try builder.buildAll()
      templates = builder.templates
      try insert(built, in: node(parent), after: previous)
      for node in built { register(node) }
    case .move(let first, let last, let previous):
      let (parent, moved) = try take(first, last)
      try insert(moved, in: parent, after: previous)
    case .remove(let first, let last):
      for node in try take(first, last).nodes { forget(node) }
    case .pending(let id, let isPending):
      try node(id).setAttribute(ReservedAttribute.pending, to: isPending ? "" : nil)
    case .title(let text): title = text
    case .head(let markup): head = markup
    case .notice(let text): notices.append(text)
    case .epoch(_, .adopt): throw Mismatch(description: "there is no first paint to adopt")
    case .epoch:
      (body, nodes, ids, nextID, templates) = (HTMLNode(element: "body"), [:], [:], 0, [:])
      register(body)
    case .load: break
    }
  }

  private func node(_ id: Int) throws(Mismatch) -> HTMLNode {
    guard let node = nodes[id] else { throw Mismatch(description: "there is no node \(id)") }
    return node
  }

  private func insert(_ new: [HTMLNode], in parent: HTMLNode, after id: Int) throws(Mismatch) {
    let previous = id == 0 ? nil : try node(id)
    guard previous == nil || previous?.parent === parent else {
      throw Mismatch(description: "node \(id) has another parent")
    }
    parent.insert(new, after: previous)
  }

  private func take(_ first: Int, _ last: Int) throws(Mismatch) -> (HTMLNode, nodes: [HTMLNode]) {
    let (start, end) = try (node(first), node(last))
    guard let parent = start.parent, case let run = parent.remove(from: start, through: end),
      !run.isEmpty
    else { throw Mismatch(description: "nodes \(first) to \(last) are not siblings in order") }
    return (parent, run)
  }

  private func register(_ node: HTMLNode) {
    nodes[nextID] = node
    ids[ObjectIdentifier(node)] = nextID
    nextID += 1
    for child in node.children { register(child) }
  }

  private func forget(_ node: HTMLNode) {
    if let id = ids.removeValue(forKey: ObjectIdentifier(node)) { nodes[id] = nil }
    for child in node.children { forget(child) }
  }
}
