/// Names state and handlers in a way that holds across processes and ignores wrapping elements.
///
/// `Todos/ForEach[7]/Row.draft` is a cell, and `Todos/if#2[true]@click#2` is the second click
/// handler in the first branch of the second condition of `Todos`.
enum StablePath {
  /// `name`, numbered from its second use among siblings.
  static func step(_ name: String, after earlierUses: Int) -> String {
    earlierUses == 0 ? name : "\(name)#\(earlierUses + 1)"
  }
}

extension Node {
  /// The name of the nearest of the author's views.
  final var viewName: String {
    enclosingViews.first { !$0.type.isBuiltIn }?.type.name ?? "The page"
  }

  final var stablePath: String {
    guard let parent else { return "" }
    let prefix = parent.stablePath
    if parent is PortalNode { return prefix }
    if let list = parent as? KeyedList {
      let key = list.describeKey(at: index)?.replacing("\\", with: "\\\\")
      let row = prefix + (key.map { "[\($0.replacing("]", with: "\\]"))]" } ?? "")
      return list.kind == .forEach && self is ViewNode ? "\(row)/\(label)" : row
    }
    let earlierUses = parent.children[..<index].count { $0.label == label }
    return prefix + (prefix.isEmpty ? "" : "/") + StablePath.step(label, after: earlierUses)
  }
}

extension Tree {
  /// The stable paths of all state cells, in tree order.
  package var statePaths: [String] {
    func paths(in node: Node) -> [String] {
      let names = (node as? ViewNode)?.type.cellNames ?? []
      return names.map { "\(node.stablePath).\($0)" } + node.children.flatMap(paths)
    }
    return root.map(paths) ?? []
  }

  /// The node whose handler for `event` has this stable path.
  package func node(withHandler path: String, for event: String) -> Int? {
    ([0] + listeners.ids).first { handlerPath(for: event, on: $0) == path }
  }

  /// The stable path of the handler that node `id` has for `event`.
  package func handlerPath(for event: String, on id: Int) -> String? {
    if id == 0 { return pageHandlers[event] == nil ? nil : "page@\(event)" }
    guard let block = listeners[id], let index = block.handlerIndices(for: event, on: id).first
    else { return nil }
    let earlierUses = block.shape.nodes.flatMap(\.triggers)[..<index].count { $0.name == event }
    return "\(block.stablePath)@\(StablePath.step(event, after: earlierUses))"
  }
}
