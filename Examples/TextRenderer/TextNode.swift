/// A mounted element or text.
final class TextNode {
  let id: Int
  /// The element's name, or nil for a text.
  let name: String?
  var text = ""
  private(set) var children: [TextNode] = []
  private(set) weak var parent: TextNode?

  init(id: Int, name: String? = nil) {
    self.id = id
    self.name = name
  }

  func insert(_ nodes: [TextNode], after previous: TextNode?) {
    let index = children.firstIndex { $0 === previous }.map { $0 + 1 } ?? 0
    children.insert(contentsOf: nodes, at: index)
    for node in nodes { node.parent = self }
  }

  /// Takes out the children from `first` to `last`, and returns them.
  @discardableResult
  func remove(from first: TextNode, through last: TextNode) -> [TextNode] {
    guard let start = children.firstIndex(where: { $0 === first }),
      let end = children.firstIndex(where: { $0 === last })
    else { return [] }
    defer { children.removeSubrange(start...end) }
    return Array(children[start...end])
  }

  /// The buttons in this node, in order.
  var buttons: [TextNode] { name == "button" ? [self] : children.flatMap(\.buttons) }

  /// All the text in this node.
  var title: String { text + children.map(\.title).joined() }

  /// The node as it is printed.
  var lines: [String] {
    switch name {
    case nil: text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
    case "button": ["[\(title)]"]
    case "row": children.map(\.lines).reduce([], Self.sideBySide)
    default: children.flatMap(\.lines)
    }
  }

  private static func sideBySide(_ left: [String], _ right: [String]) -> [String] {
    guard let width = left.map(\.count).max() else { return right }
    return (0..<max(left.count, right.count)).map { row in
      let start = row < left.count ? left[row] : ""
      guard row < right.count else { return start }
      return start + String(repeating: " ", count: width - start.count + 1) + right[row]
    }
  }
}
