extension Tree {
  /// Whether anything could change a tree that has not started: a listener, a task or an action
  /// that waits for the start, or an observed object, which others may hold too.
  package var canChange: Bool { !listeners.isEmpty || !actions.isEmpty || observer != nil }
}
