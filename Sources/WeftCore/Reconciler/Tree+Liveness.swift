extension Tree {
  /// Whether anything could change a tree that has not started: a listener, or a task or an action
  /// that waits for the start.
  package var canChange: Bool { !listeners.isEmpty || !actions.isEmpty }
}
