/// Turns a ``Reconciler``'s calls into output: DOM patches, HTML, or anything else with a tree.
///
/// A renderer sees elements and text only. Views, conditions and lists have no node of their own.
public protocol Renderer: AnyObject {
  /// What this renderer uses to refer to a mounted node.
  associatedtype Target

  /// The targets of one mount. The reconciler keeps them while any of those nodes is mounted.
  associatedtype Targets: RandomAccessCollection<Target> = [Target]

  /// The node that holds the whole tree.
  var root: Target { get }

  /// Creates new nodes at `position`, and returns a target for each in the order of their ids.
  func mount(_ insertion: Insertion, at position: Position<Target>) -> Targets

  /// Applies one change to a node.
  func update(_ target: Target, with change: NodeChange)

  /// Moves a run of siblings within their parent.
  func move(_ siblings: Siblings<Target>, to position: Position<Target>)

  /// Removes a run of siblings and all that they contain.
  ///
  /// Their tasks are already cancelled. Call `completion` once, on the scheduler's thread, when
  /// they are gone for good: their `onDisappear` actions wait for it.
  func unmount(_ siblings: Siblings<Target>, completion: @escaping () -> Void)

  /// Marks the end of a flush: the tree is now consistent. Does nothing by default.
  func commit()
}

extension Renderer {
  /// Does nothing.
  public func commit() {}
}

/// A place among the children of a node.
public struct Position<Target> {
  /// The node whose children these are.
  public let parent: Target
  /// The child just before the place, or nil for the very start.
  public let previous: Target?

  package init(parent: Target, previous: Target?) {
    self.parent = parent
    self.previous = previous
  }
}

/// Adjacent children of one node, from `first` to `last` inclusive.
public struct Siblings<Target> {
  /// The first node of the run.
  public let first: Target
  /// The last node of the run, which may also be the first.
  public let last: Target
}

/// A change to one mounted node.
public enum NodeChange: Equatable, Sendable {
  /// A text node has new text.
  case text(String)
  /// An element's attribute has a new value, or with nil is removed.
  case attribute(name: String, value: String?)
  /// An element listens for other events than before.
  case triggers([Trigger])
}
