/// New nodes for a renderer to create, whole.
///
/// Use ``walk(_:)`` to build them one by one, or ``subtrees`` to share work between equal shapes.
/// It is valid only during the call that receives it.
public struct Insertion {
  /// One step of a walk through the nodes, in document order.
  public enum Step: Equatable {
    /// An element starts. Its attributes and triggers follow, then its children.
    case open(name: String, id: Int)
    /// The element that just started has this attribute.
    case attribute(name: String, value: String)
    /// The element that just started listens for these events.
    case triggers([Trigger])
    /// A text node.
    case text(String, id: Int)
    /// The innermost open element ends.
    case close
  }

  /// The new content, in order.
  public let subtrees: [Subtree]
  /// The ids of the new nodes, in document order. An id is never used again within an epoch.
  public let ids: Range<Int>

  /// Calls `visit` for every step.
  public func walk(_ visit: (Step) -> Void) {
    var nextID = ids.lowerBound
    for subtree in subtrees { Self.walk(subtree, nextID: &nextID, visit) }
  }

  private static func walk(_ subtree: Subtree, nextID: inout Int, _ visit: (Step) -> Void) {
    var values = subtree.values.makeIterator()
    var slot = 0
    for part in subtree.shape.parts {
      switch part {
      case .open(let name):
        visit(.open(name: name, id: nextID))
        nextID += 1
      case .attribute(let name):
        if case let value?? = values.next() { visit(.attribute(name: name, value: value)) }
      case .triggers(let triggers):
        visit(.triggers(triggers))
      case .text:
        visit(.text(values.next().flatMap { $0 } ?? "", id: nextID))
        nextID += 1
      case .slot:
        for child in subtree.content(ofSlot: slot) { walk(child, nextID: &nextID, visit) }
        slot += 1
      case .close:
        visit(.close)
      }
    }
  }
}
