extension Tree {
  /// Evaluates every body again with its latest props. A sound page does not change by that.
  package func renderAll() {
    func invalidateViews(in node: Node) {
      if node is ViewNode { invalidate(node) }
      node.children.forEach(invalidateViews)
    }
    asHandler { if let root { invalidateViews(in: root) } }
    flush()
  }
}
