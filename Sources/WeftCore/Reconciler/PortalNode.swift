/// Holds content that lives where it is written, and appears in an outlet.
///
/// State, errors, paths and unmounting go by `parent` and `children`. Placement passes this node
/// by, and reaches its block through the outlet.
final class PortalNode: Node {
  private(set) var block: Block?
  private(set) var outletName: String?
  var outlet: OutletNode?
  /// The position among the outlet's portals.
  var rank = 0
  private var pending: (type: Any.Type, content: (inout TreeWriter) -> Void)?

  override var children: [Node] { block.map { [$0] } ?? [] }
  override var host: Node? { outlet }
  override var label: String { "Portal" }

  func receive(_ type: Any.Type, outletName: String?, content: @escaping (inout TreeWriter) -> Void)
  {
    if block == nil || outletName != self.outletName { tree.registerPortals().add(self) }
    block = block ?? Block(parent: self, scope: scope, depth: depth)
    self.outletName = outletName
    pending = (type, content)
    needsRender = true
  }

  override func render() {
    needsRender = false
    if let pending = pending.take() { block?.update(pending.type, content: pending.content) }
  }

  override func number(collecting placed: inout [Block]) {}
  override func unplace() {}
  override func collectSubtrees(into subtrees: inout [Subtree]) {}

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    isMounted = false
    tree.portals?.remove(self)
    guard let content = block else { return }
    // The content may take longer to leave than the views whose state its `onDisappear` reads.
    let views = enclosingViews
    for view in views { view.hold() }
    tree.remove([content]) { content, disappearActions in
      content.unmount(collecting: &disappearActions)
      disappearActions.append { for view in views { view.release() } }
    }
    block = nil
    outlet = nil
    pending = nil
  }
}

extension TreeWriter {
  /// Adds a slot whose content appears in the named outlet, or else after all other content.
  package mutating func portal(
    to outletName: String?, of type: Any.Type, content: @escaping (inout TreeWriter) -> Void
  ) {
    slot { PortalNode(parent: $0, scope: $1, depth: $2) }
      .receive(type, outletName: outletName, content: content)
  }
}
