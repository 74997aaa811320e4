/// The result of one mount operation.
package struct Mount {
  /// Where in the operation a node got one of its values.
  struct Origin {
    let node: HTMLNode
    /// The attribute's name, or nil for a text.
    let attribute: String?
    /// The index in the operation's content, and of the value within that item's template.
    let item: Int
    let value: Int
  }

  /// The outermost new nodes.
  package fileprivate(set) var nodes: [HTMLNode] = []
  /// The origins of texts and `value` attributes, which are what redaction replaces.
  fileprivate(set) var origins: [Origin] = []
}

/// Builds the nodes of mount operations from their templates and instances.
struct SubtreeBuilder {
  typealias Mismatch = MemoryDOM.Mismatch

  /// Twice the reconciler's limit, as a body's own elements do not count towards that.
  private static let maximumDepth = 2 * Reconciler.maximumDepth

  private var templates: [Int: [MountItem.Part]] = [:]
  private var current: [MountItem.Part]?
  private var content: ArraySlice<MountItem> = []
  private var origins: [Mount.Origin] = []
  private var room = 0

  /// Builds at most `room` parts. Without a limit, a few instances of a large template could make
  /// a small file fill the memory.
  mutating func build(_ items: [MountItem], depth: Int, room: Int) throws(Mismatch) -> Mount {
    content = items[...]
    current = nil
    origins = []
    self.room = room
    var nodes: [HTMLNode] = []
    while !content.isEmpty { nodes += try buildInstance(depth: depth) }
    return Mount(nodes: nodes, origins: origins)
  }

  private mutating func buildInstance(depth: Int) throws(Mismatch) -> [HTMLNode] {
    if case .selection(let id) = content.first {
      content.removeFirst()
      current = templates[id]
    }
    var values = InstanceValues(item: content.startIndex)
    switch content.popFirst() {
    case .definition(let id, let parts):
      templates[id] = parts
      current = parts
    case .instance(let overrides): values.overrides = overrides[...]
    case .selection, nil: throw Mismatch(description: "a mount lacks an instance")
    }
    guard let parts = current else { throw Mismatch(description: "a template is not defined") }
    return try build(parts, values: &values, depth: depth + 1)
  }

  private mutating func build(
    _ parts: [MountItem.Part], values: inout InstanceValues, depth: Int
  ) throws(Mismatch) -> [HTMLNode] {
    guard depth <= Self.maximumDepth else { throw Mismatch(description: "it nests too deeply") }
    room -= parts.count
    guard room >= 0 else { throw Mismatch(description: "it makes too many nodes") }
    var nodes: [HTMLNode] = []
    for part in parts {
      switch part {
      case .text(let text):
        let node = HTMLNode(text: "")
        origins.append(.init(node: node, attribute: nil, item: values.item, value: values.count))
        node.text = values.value(replacing: text) ?? ""
        nodes.append(node)
      case .slot(var count):
        if case .slot(let override) = values.next() { count = override }
        for _ in 0..<max(count, 0) { nodes += try buildInstance(depth: depth) }
      case .element(let name, let attributes, let children):
        let node = HTMLNode(element: try MemoryDOM.checked(name: name))
        for index in stride(from: 1, to: attributes.count, by: 2) {
          let name = try MemoryDOM.checked(name: attributes[index - 1] ?? "")
          if name == "value" {
            origins.append(
              .init(node: node, attribute: name, item: values.item, value: values.count))
          }
          node.setAttribute(name, to: values.value(replacing: attributes[index]))
        }
        node.insert(try build(children, values: &values, depth: depth + 1), after: nil)
        nodes.append(node)
      }
    }
    return nodes
  }

  private struct InstanceValues {
    let item: Int
    var overrides: ArraySlice<MountItem.Override> = []
    /// How many values have been read.
    var count = 0

    mutating func next() -> MountItem.Override? {
      count += 1
      guard case .skip(let skips) = overrides.first, skips > 1 else { return overrides.popFirst() }
      overrides[overrides.startIndex] = .skip(skips - 1)
      return nil
    }

    mutating func value(replacing original: String?) -> String? {
      if case .value(let value) = next() { value } else { original }
    }
  }
}
