/// Shows nodes one after another. It is skipped while they stay the same.
struct NodeList: View, Equatable {
  /// A node keeps its place in the page for as long as it is the same kind of element.
  private struct Key: Hashable {
    let offset: Int
    let name: String?
  }

  let nodes: [MarkdownNode]

  var body: some View {
    ForEach(nodes.indices, id: key) { NodeView(node: nodes[$0]) }
  }

  private func key(at offset: Int) -> Key { Key(offset: offset, name: nodes[offset].name) }
}

private struct NodeView: View, Equatable {
  let node: MarkdownNode

  var body: some View {
    switch node.name {
    case nil: node.text
    case "input": TaskBox(node: node)
    case "br", "hr", "img": element(node.name ?? "").attributes(node.attributes)
    case "a", "em", "strong", "del", "code": Container<Phrases>(node: node)
    case "h1", "h2", "h3", "h4", "h5", "h6": Container<Headings>(node: node)
    case "ul", "ol", "li": Container<Lists>(node: node)
    case "table", "thead", "tbody", "tr", "th", "td": Container<Tables>(node: node)
    default: Container<Paragraphs>(node: node)
    }
  }
}

/// The box of a task, with a name for screen readers.
private struct TaskBox: View {
  let node: MarkdownNode
  @Environment(\.localize) private var localize

  var body: some View {
    let name = localize(.own(node.attributes.contains(.checked(true)) ? "Done" : "Not done"))
    input().attributes(node.attributes + [.aria("label", name)])
  }
}

/// An element with content. Weft keeps templates for only a few shapes of each type of view, so
/// each family of elements has a type of its own.
private struct Container<Family>: View {
  let node: MarkdownNode

  var body: some View {
    element(node.name ?? "") { NodeList(nodes: node.children) }.attributes(node.attributes)
  }
}

private enum Phrases {}
private enum Headings {}
private enum Lists {}
private enum Tables {}
private enum Paragraphs {}
