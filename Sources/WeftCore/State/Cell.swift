/// The storage behind one `@State` property or one environment override.
@usableFromInline
final class Cell<Value>: Source {
  private let initial: Value
  @usableFromInline @exclusivity(unchecked) var stored: Value

  init(_ value: Value, tree: Tree, owner: ViewNode?) {
    (initial, stored) = (value, value)
    super.init(tree: tree, owner: owner)
  }

  override func reset() {
    stored = initial
  }

  override var content: Any? { .some(stored) }
  override var holdsObject: Bool { Value.self is AnyClass }

  /// Has the cell saved from here on, and takes the value that it had before, if any.
  func restore(in node: ViewNode, at index: Int) {
    if let saved = startSaving(stored, in: node, at: index) { stored = saved }
  }

  @usableFromInline var value: Value {
    @inlinable get {
      recordRead()
      return stored
    }
    set {
      guard tree.scheduler.isCurrent else { return setFromAnotherThread(newValue) }
      if let savedCell { tree.keeper?.willSet(savedCell) }
      stored = newValue
      invalidateReaders()
    }
  }

  /// Sets a value of the environment. The view that is rendering is about to read it anyway.
  func override(with newValue: Value) {
    stored = newValue
    invalidateReaders(except: tree.reader)
  }

  /// The value, without making the view that is rendering depend on it.
  var untrackedValue: Value { stored }

  private func setFromAnotherThread(_ newValue: Value) {
    tree.scheduler.scheduleConfined { [self] in
      tree.diagnose(Diagnostic(.wrongThread, view: ownerName))
      value = newValue
    }
  }
}
