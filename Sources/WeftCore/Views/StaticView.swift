extension View {
  /// Renders this view once. Later renders of its parent neither walk nor compare it.
  ///
  /// It keeps the values and handlers that it first had, until a ``key(_:)`` around it changes.
  /// The handlers still run, and a view inside that reads state still updates itself.
  public func `static`() -> some View {
    StaticView(content: self)
  }
}

private struct StaticView<Content: View>: PrimitiveView {
  let content: Content

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let node = writer.slot { StaticNode(parent: $0, scope: $1, depth: $2) }
    // Elements read the environment too, as to learn that they are disabled.
    let changes = node.scope.changeCount
    if exchange(&node.scopeChanges, with: changes) != changes { node.needsRender = true }
    guard node.content == nil else { return }
    node.content = .blocks(Content.self) { Content.write(view.content, to: &$1) }
    node.kind = .static
    node.needsRender = true
  }
}

private final class StaticNode: KeyedList {
  /// The content is kept so that it can be written again if the modifiers around it change.
  var content: RowContent?
  var scopeChanges = 0

  override func render() {
    needsRender = false
    guard let content else { return }
    if rows.isEmpty { rearrange(to: [nil], for: content) }
    renderRows(content)
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    content = nil
  }
}
