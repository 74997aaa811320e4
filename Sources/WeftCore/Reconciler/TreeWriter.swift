/// Collects what a body writes. Weft's built-in views use it; it has no public members.
///
/// A view type must write the same nodes and slots every time. That is what makes the
/// unchecked casts here sound, and anything that varies goes into a ``list(_:of:keys:item:)``.
public struct TreeWriter {
  struct Buffer {
    var parts: [Subtree.Shape.Part] = []
    var values: [String?] = []
    var handlers: [Handler] = []
  }

  let block: Block
  var scope: EnvironmentScope
  private(set) var buffer = Buffer()
  /// What the modifiers around this point ask of the elements that are written next.
  package var decoration: (any Decoration)?
  /// For each decorated element that is open: its depth, its wrappers, and what follows it gets.
  private var decorated: [(depth: Int, wrappers: Int, decoration: any Decoration)] = []
  private var nodeCount = 0
  private var slotCount = 0
  private var effectCount = 0
  private var openElements = 0
  private var attributeCount = 0

  init(for block: Block) {
    self.block = block
    (scope, decoration) = (block.scope, block.decoration)
    swap(&buffer, &block.tree.cache.buffer)
  }

  /// Hands the buffer back for the next block.
  mutating func finish() {
    buffer.parts.removeAll(keepingCapacity: true)
    buffer.values.removeAll(keepingCapacity: true)
    buffer.handlers.removeAll(keepingCapacity: true)
    swap(&buffer, &block.tree.cache.buffer)
  }

  /// The environment at this point of the walk.
  package var environment: EnvironmentValues { EnvironmentValues(inheriting: scope) }

  @usableFromInline
  package mutating func text(_ text: String) {
    if let decoration { return decoration.write(text: text, to: &self) }
    nodeCount += 1
    buffer.parts.append(.text)
    buffer.values.append(text)
  }

  /// Starts an element. Write its attributes, then its listeners, then its children.
  package mutating func open(_ name: String) {
    nodeCount += 1
    buffer.parts.append(.open(name))
    openElements += 1
    attributeCount = 0
  }

  /// The element that was just opened.
  package var currentElement: ElementHandle { ElementHandle(block: block, index: nodeCount - 1) }

  /// Adds an attribute. A repeated one is appended after `separator`, or without one replaces.
  package mutating func attribute(_ name: String, _ value: String?, separator: String?) {
    let earlier = (0..<attributeCount).first {
      buffer.parts[buffer.parts.count - 1 - $0] == .attribute(name)
    }
    guard let earlier else {
      buffer.parts.append(.attribute(name))
      buffer.values.append(value)
      attributeCount += 1
      return
    }
    let index = buffer.values.count - 1 - earlier
    if let separator, let first = buffer.values[index] {
      buffer.values[index] = value.map { first + separator + $0 } ?? first
    } else {
      buffer.values[index] = value
    }
  }

  /// Adds the element's listeners, as one handler for each trigger.
  package mutating func listen(for triggers: [Trigger], handlers: [Handler]) {
    buffer.parts.append(.triggers(triggers))
    buffer.handlers += handlers
  }

  @usableFromInline
  package mutating func close() {
    buffer.parts.append(.close)
    openElements -= 1
    guard let last = decorated.last, last.depth > openElements else { return }
    decorated.removeLast()
    for _ in 0..<last.wrappers { close() }
    decoration = last.decoration
  }

  /// Keeps the decoration from the content of the element that was just opened, and makes the
  /// element's end close that many elements around it too.
  package mutating func didDecorate(wrappers: Int) {
    if let decoration = decoration.take() { decorated.append((openElements, wrappers, decoration)) }
  }

  package func diagnose(_ kind: Diagnostic.Kind) {
    block.tree.diagnose(Diagnostic(kind, view: block.viewName))
  }

  /// Hands an error to the nearest boundary, as if the body had thrown it.
  package func fail(_ error: any Error) {
    block.tree.fail(error, at: block)
  }

  /// The effect that was written at this point last time, or a new one.
  mutating func effect<Kind: Effect>(_ kind: Kind.Type) -> Kind {
    defer { effectCount += 1 }
    if effectCount == block.effects.count {
      block.effects.append(Kind(block: block))
    } else if type(of: block.effects[effectCount]) != kind {
      // Lifecycle modifiers share one view type, so an `AnyView` can swap one for another.
      block.effects[effectCount].unmount().map(block.tree.enqueue)
      block.effects[effectCount] = Kind(block: block)
    }
    return unsafeDowncast(block.effects[effectCount], to: kind)
  }

  /// Adds a slot for a view with a body, which renders after this walk unless it is unchanged.
  @usableFromInline
  mutating func child<Content: View>(_ view: Content) {
    let node: TypedViewNode<Content> = slot { block, scope, depth in
      let type = block.tree.cache.viewType(of: Content.self)
      return TypedViewNode(type: type, parent: block, scope: scope, depth: depth)
    }
    node.receive(view)
  }

  /// Adds a slot with a block for each key, which `item` writes after this walk.
  @usableFromInline
  mutating func list<Key: Hashable>(
    _ kind: ListKind, of type: Any.Type, keys: [Key],
    item: @escaping (Int, inout TreeWriter) -> Void
  ) {
    let list = slot { TypedKeyedList<Key>(tree: $0.tree, parent: $0, scope: $1, depth: $2) }
    list.kind = kind
    list.receive(.init(type: type, keys: keys, item: item))
  }

  mutating func slot<Kind: Node>(make: (Block, EnvironmentScope, Int) -> Kind) -> Kind {
    buffer.parts.append(.slot)
    if slotCount == block.slots.count {
      let node = make(block, scope, block.depth + openElements + 1)
      node.index = slotCount
      block.slots.append(node)
    }
    let node = block.slots[slotCount]
    slotCount += 1
    if decoration != nil || node.decoration != nil { node.redecorate(with: decoration) }
    return unsafeDowncast(node, to: Kind.self)
  }
}
