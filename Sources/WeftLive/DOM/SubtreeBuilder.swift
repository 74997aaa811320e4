import WeftCore
import WeftHTML

/// Builds the nodes of one mount operation from its templates and instances.
struct SubtreeBuilder {
  typealias Mismatch = MemoryDOM.Mismatch

  var content: ArraySlice<MountItem>
  var templates: [Int: [MountItem.Part]]
  private var current: [MountItem.Part]?

  init(content: ArraySlice<MountItem>, templates: [Int: [MountItem.Part]]) {
    self.content = content
    self.templates = templates
  }

  mutating func buildAll() throws(Mismatch) -> [HTMLNode] {
    var nodes: [HTMLNode] = []
    while !content.isEmpty { nodes += try buildInstance(depth: 0) }
    return nodes
  }

  private mutating func buildInstance(depth: Int) throws(Mismatch) -> [HTMLNode] {
    if case .selection(let id) = content.first {
      content.removeFirst()
      current = templates[id]
    }
    var overrides = Overrides()
    switch content.popFirst() {
    case .definition(let id, let parts): (templates[id], current) = (parts, parts)
    case .instance(let list): overrides.list = list[...]
    case .selection, nil: throw Mismatch(description: "a mount lacks an instance")
    }
    guard let parts = current else { throw Mismatch(description: "a template is not defined") }
    return try build(parts, overrides: &overrides, depth: depth + 1)
  }

  private mutating func build(
    _ parts: [MountItem.Part], overrides: inout Overrides, depth: Int
  ) throws(Mismatch) -> [HTMLNode] {
    guard depth <= 2 * Reconciler.maximumDepth else {
      throw Mismatch(description: "a mount is nested too deeply")
    }
    var nodes: [HTMLNode] = []
    for part in parts {
      switch part {
      case .text(let text):
        nodes.append(HTMLNode(text: overrides.value(replacing: text) ?? ""))
      case .slot(var count):
        if case .slot(let override) = overrides.next() { count = override }
        for _ in 0..<max(count, 0) { nodes += try buildInstance(depth: depth) }
      case .element(let name, let attributes, let children):
        let element = HTMLNode(element: name)
        for index in stride(from: 1, to: attributes.count, by: 2) {
          let value = overrides.value(replacing: attributes[index])
          element.setAttribute(attributes[index - 1] ?? "", to: value)
        }
        element.insert(try build(children, overrides: &overrides, depth: depth + 1), after: nil)
        nodes.append(element)
      }
    }
    return nodes
  }

  private struct Overrides {
    var list: ArraySlice<MountItem.Override> = []

    mutating func next() -> MountItem.Override? {
      guard case .skip(let count) = list.first, count > 1 else { return list.popFirst() }
      list[list.startIndex] = .skip(count - 1)
      return nil
    }

    mutating func value(replacing original: String?) -> String? {
      if case .value(let value) = next() { value } else { original }
    }
  }
}
