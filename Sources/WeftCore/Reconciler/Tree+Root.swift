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
