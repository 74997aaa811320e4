/// Keeps the `Codable` state of one tree somewhere that outlasts it.
package protocol StateKeeper: AnyObject {
  /// Returns the value that a cell which is being mounted had before, if it had one.
  func restored<Value: Codable>(_ initial: Value, for cell: SavedCell) -> Value?

  /// The cell is about to be set.
  func willSet(_ cell: SavedCell)

  /// The cell's view is being unmounted.
  func forget(_ cell: SavedCell)

  /// An event's handlers are about to start, or one that was suspended has ended.
  func noteEvent()

  /// The tree has rendered what changed.
  func noteFlush()

  /// The tree is about to unmount for good. The keeper hears no more of it.
  func end()
}

extension EnvironmentValues {
  /// Set it for a whole tree, before that is mounted.
  package var stateKeeper: (any StateKeeper)? {
    get { self[ofType: (any StateKeeper).self] }
    set { self[ofType: (any StateKeeper).self] = newValue }
  }
}
