/// The block of a view with a body. It owns the view's state.
class ViewNode: Block {
  let type: ViewType
  final var cells: [Source] = []
  /// What the view has read that it does not own.
  final var sources: [Source] = []

  init(type: ViewType, parent: Block, scope: EnvironmentScope, depth: Int) {
    self.type = type
    super.init(tree: parent.tree, parent: parent, scope: scope, depth: depth)
  }

  var untypedView: Any? { nil }

  override var label: String { type.name }

  override func invalidateSubtree() {
    tree.invalidate(self)
    super.invalidateSubtree()
  }

  override func unmount(collecting farewells: inout [() -> Void]) {
    super.unmount(collecting: &farewells)
    for source in cells + sources { source.forget(self) }
    (cells, sources) = ([], [])
    tree.trace?.forget(self)
  }
}

final class TypedViewNode<Content: View>: ViewNode {
  private var view: Content?

  override var untypedView: Any? { view }

  /// Takes the view's new props, unless they equal the last ones.
  func receive(_ newView: Content) {
    if let view, type.areEqual(view, newView) { return }
    var mounted = newView
    type.mountProperties(of: &mounted, in: self)
    view = mounted
    needsRender = true
  }

  override func render() {
    needsRender = false
    tree.trace?.recordRender(of: self)
    let outer = tree.reader
    tree.reader = self
    update(Content.self) { writer in
      if let view { try Content.writeBody(of: view, to: &writer) }
    }
    tree.reader = outer
  }

  override func unmount(collecting farewells: inout [() -> Void]) {
    super.unmount(collecting: &farewells)
    view = nil
  }
}
