/// Stands in for a view around what the root writes itself, such as a title or a text. It writes the root
/// again when something that this has read changes, as the language may.
///
/// It is nobody's child, so no path, saved record or debugger knows of it.
final class RootReader: ViewNode {
  private var write: (() -> Void)?

  init<Content: View>(of view: Content, in root: Block) {
    write = { root.update(Content.self) { Content.write(view, to: &$0) } }
    super.init(
      type: root.tree.cache.viewType(of: EmptyView.self), parent: root, scope: root.scope, depth: -1
    )
    pathPosition = PathPosition(level: 1)
  }

  /// Whether anything could make it render again. Most roots read nothing, and then keep no reader.
  var hasRead: Bool { extras != nil || tree.observer != nil }

  override func render() {
    if let write { asReader(isTraced: false, write) }
  }

  /// Stops following what it has read.
  func end() {
    var disappearActions: [() -> Void] = []
    unmount(collecting: &disappearActions)
    write = nil
  }
}
