/// A part of the mounted tree: a ``Block`` of elements and text, or a ``KeyedList`` of blocks.
///
/// A node is *mounted* from its first render until it is removed, and *placed* while the renderer
/// has its elements and text.
///
/// A table has a node for each row, so its numbers are narrow. No property of a node is passed
/// `inout` to code that could reach the node, so the busy ones go without run-time checks of that.
@usableFromInline
class Node {
  /// What few nodes have, kept apart so that the others are small.
  final class Extras {
    @exclusivity(unchecked) var decoration: (any Decoration)?
    @exclusivity(unchecked) var effects: [Effect] = []
    @exclusivity(unchecked) var batch: AnyObject?
    /// A view's own state.
    @exclusivity(unchecked) var cells: [Source] = []
    /// What a view has read that it does not own.
    @exclusivity(unchecked) var sources: [Source] = []
    /// The parts of state that a view has read in its last render.
    @exclusivity(unchecked) var partReads: [PartRead] = []
    /// Whether a view waits to have those checked.
    @exclusivity(unchecked) var isSuspect = false
    /// How many handlers and tasks are running in or below a view.
    @exclusivity(unchecked) var holds = 0
    /// The latest value of a view that was skipped, if it has other props than the one that rendered.
    @exclusivity(unchecked) var skippedView: Any?
    /// Whether a view has a slot for the companions of its bindings.
    @exclusivity(unchecked) var hasCompanions = false
    /// What the tree's keeper knows of a view.
    @exclusivity(unchecked) var entry: AnyObject?
  }

  /// The parent is kept after unmounting, so that a late error still finds its boundary.
  let parent: Node?
  let scope: EnvironmentScope
  @exclusivity(unchecked) private(set) final var extras: Extras?
  /// The order of creation, which makes the order of renders the same in every process.
  let serial: UInt32
  @exclusivity(unchecked) private var narrowIndex: Int32 = 0
  /// How many ids this node's slot and the slots before it took when they were placed.
  @exclusivity(unchecked) final var idsThroughSlot: Int32 = 0
  private let narrowDepth: Int16
  /// From the lowest bit up: whether it is mounted, three bits of path level, and the path part.
  @exclusivity(unchecked) private var flags: UInt8
  @usableFromInline @exclusivity(unchecked) final var needsRender = false

  init(parent: Node?, scope: EnvironmentScope, depth: Int) {
    self.parent = parent
    self.scope = scope
    narrowDepth = Int16(clamping: depth)
    serial = scope.tree.nextSerial()
    // A row is at the level of its list. A writer gives the node of a slot its own position.
    flags = (parent?.flags ?? 0) & 0b1110 | 1
  }

  final var tree: Tree { scope.tree }
  final var depth: Int { Int(narrowDepth) }

  final var isMounted: Bool {
    get { flags & 1 != 0 }
    set { flags = flags & ~1 | (newValue ? 1 : 0) }
  }

  /// Where this node is written, as far as stable paths care.
  final var pathPosition: PathPosition {
    get { PathPosition(level: flags >> 1 & 0b111, part: PathPart(rawValue: flags >> 4)) }
    set {
      flags = flags & 1 | min(newValue.level, 0b111) << 1 | (newValue.part?.rawValue ?? 0) << 4
    }
  }

  /// The position among the parent's slots or rows.
  final var index: Int {
    get { Int(narrowIndex) }
    set { narrowIndex = Int32(newValue) }
  }

  /// What the modifiers around this node ask of its outermost elements.
  final var decoration: (any Decoration)? {
    get { extras?.decoration }
    set { (newValue == nil ? extras : ownExtras)?.decoration = newValue }
  }

  /// The extras, which are made if there are none.
  final var ownExtras: Extras {
    let made = extras ?? Extras()
    extras = made
    return made
  }

  var children: [Node] { [] }

  /// The node among whose elements this one's appear. Only for a portal is that not its parent.
  var host: Node? { parent }

  /// The first of this node's outermost placed elements and texts.
  var firstNode: PlacedNode? { nil }

  /// The last of this node's outermost placed elements and texts.
  var lastNode: PlacedNode? { nil }

  /// This node's step in a stable path.
  var label: String { "" }

  /// Brings the node up to date with the content that its parent last gave it.
  func render() {}

  /// Returns the element that directly holds `child`, if this node owns that element.
  func element(around child: Node) -> PlacedNode? { nil }

  /// Returns the placed sibling that comes last before `child`, if this node holds one.
  func node(before child: Node) -> PlacedNode? { nil }

  /// Gives ids to the elements and texts in document order, and collects the blocks passed.
  func number(collecting placed: inout [Block]) {
    for child in children { child.number(collecting: &placed) }
  }

  /// Forgets the ids and targets, but keeps the state.
  func unplace() {
    for child in children { child.unplace() }
  }

  func collectSubtrees(into subtrees: inout [Subtree]) {
    for child in children { child.collectSubtrees(into: &subtrees) }
  }

  /// Cancels tasks, drops everything held, and collects the `onDisappear` actions.
  func unmount(collecting disappearActions: inout [() -> Void]) {
    isMounted = false
    for child in children { child.unmount(collecting: &disappearActions) }
  }

  /// Re-renders every view in here, equal or not.
  func invalidateSubtree() {
    for child in children { child.invalidateSubtree() }
  }

  /// Returns whether this node is `ancestor`, or is written in it.
  final func isInside(_ ancestor: Node) -> Bool {
    self === ancestor || parent?.isInside(ancestor) == true
  }

  /// The element that holds this node's content, or nil at the top of the tree.
  final var container: PlacedNode? {
    var child = self
    while let parent = child.host {
      if let element = parent.element(around: child) { return element }
      child = parent
    }
    return nil
  }

  /// Where this node's content belongs.
  ///
  /// It is told by what comes before, because renders run forwards: what comes before is up to
  /// date and close by, while a search forwards would cross every row that is still empty.
  final var position: Position<PlacedNode?> {
    var child = self
    while let parent = child.host {
      if let previous = parent.node(before: child) {
        return Position(parent: container, previous: previous)
      }
      if let element = parent.element(around: child) {
        return Position(parent: element, previous: nil)
      }
      child = parent
    }
    return Position(parent: nil, previous: nil)
  }
}

extension Siblings<PlacedNode> {
  /// The outermost placed nodes of adjacent blocks, or nil if they have none.
  init?(spanning blocks: ArraySlice<Block>) {
    guard let first = blocks.firstResult(of: \.firstNode),
      let last = blocks.reversed().firstResult(of: \.lastNode)
    else { return nil }
    self.init(first: first, last: last)
  }
}

extension Sequence {
  // `lazy.compactMap(_:).first` evaluates a hit twice, which is exponential in a recursive search.
  func firstResult<Result>(of transform: (Element) -> Result?) -> Result? {
    for element in self {
      if let result = transform(element) { return result }
    }
    return nil
  }
}
