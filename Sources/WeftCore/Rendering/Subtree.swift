/// One instance of a ``Subtree/Shape``: a view's body, a list's row or a condition's branch.
public struct Subtree {
  let block: Block

  /// The structure, which instances of the same source code share.
  public var shape: Shape { block.shape }

  /// A value for each `attribute` and `text` part of the shape. An absent attribute is nil.
  public var values: [String?] { Array(block.values) }

  /// The same values, without making an array of them.
  package var storedValues: Values { block.values }

  /// The number of `slot` parts in the shape.
  public var slotCount: Int { block.slots.count }

  /// The content of the shape's `index`th `slot` part.
  public func content(ofSlot index: Int) -> [Subtree] {
    var content: [Subtree] = []
    block.slots[index].collectSubtrees(into: &content)
    return content
  }

  /// Reports a slip of the view that wrote this subtree.
  package func diagnose(_ kind: Diagnostic.Kind) {
    block.tree.diagnose(Diagnostic(kind, view: block.viewName))
  }

  /// The names of the elements around this subtree, outermost first.
  package var ancestorNames: [String] {
    sequence(first: block.container, next: { $0?.parent }).compactMap { $0?.name }.reversed()
  }
}
