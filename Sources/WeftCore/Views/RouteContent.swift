/// What a layout is given to show: the current page, or a layout nested in it.
public struct RouteContent: PrimitiveView {
  /// While this stays the same, so do the content's state and nodes.
  package struct Identity: Hashable {
    let type: ObjectIdentifier
    package let key: String
  }

  package let identity: Identity
  private let view: AnyView

  package init<Content: View>(_ content: Content, key: String) {
    identity = Identity(type: ObjectIdentifier(Content.self), key: key)
    view = AnyView(content)
  }

  /// Writes the content. Its key is no part of any stable path.
  public static func write(_ content: Self, to writer: inout TreeWriter) {
    writer.list(
      .modified, of: content.view.type, keys: [content.identity], item: content.view.content)
  }

  /// The content written in place, as the root of a tree. Only ``Tree/updateRoot(_:)`` with the
  /// same identity, or ``Tree/replaceRoot(_:environment:)``, may render it again.
  package var asRoot: some View { Root(view: view) }

  private struct Root: PrimitiveView {
    let view: AnyView

    static func write(_ root: Self, to writer: inout TreeWriter) {
      root.view.content(0, &writer)
    }
  }
}

// Swapping the root itself spares every tab a node above its page. Call neither during a flush.
extension Tree {
  /// Gives the root new props. `view` must write the same nodes and slots as the mounted one.
  package func updateRoot<Content: View>(_ view: Content) {
    root?.update(Content.self) { Content.write(view, to: &$0) }
    requestCommit()
  }

  /// Unmounts everything, and mounts `view` in its place.
  package func replaceRoot<Content: View>(_ view: Content, environment: EnvironmentValues) {
    guard let old = root else { return }
    let catchers = old.effects.filter { $0 is ErrorCatcher }
    remove([old])
    // Handlers of the old page run to their end, and may yet throw.
    old.effects = catchers
    mountRoot(Content.self, environment: environment) { Content.write(view, to: &$0) }
  }
}
