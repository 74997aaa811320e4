/// Collects what a body writes. It has no public members, and is public only because the compiler
/// specialises the walk over each body in the app's own module.
///
/// A view type must write the same nodes and slots every time. That is what makes the
/// unchecked casts here sound, and anything that varies goes into a keyed list.
public struct TreeWriter: ~Copyable {
  // The block that is being written outlasts its writer, and holds its tree.
  unowned(unsafe) let block: Block
  unowned(unsafe) let tree: Tree
  var scope: EnvironmentScope
  var position: PathPosition
  private var recorder: ShapeRecorder
  var values: ValueRecorder
  /// The actions for which the block's last content has left no place.
  var addedActions: [Listener.Action] = []
  private(set) var actionCount = 0
  /// What the modifiers around this point ask of the elements that are written next.
  package var decoration: (any Decoration)?
  /// The decorated elements that are open. Each has its depth, its number of wrappers, and the
  /// decoration for what follows it.
  private var decorated: [(depth: Int, wrappers: Int, decoration: any Decoration)] = []
  private var nodeCount = 0
  private var slotCount = 0
  private var effectCount = 0
  private var openElements = 0
  private var attributeCount = 0
  /// The stylesheet that this walk has last asked for.
  package var requiredStylesheet: ObjectIdentifier?

  @inline(__always)
  init(for block: Block, expecting shape: Subtree.Shape) {
    let scope = block.scope
    let tree = scope.tree
    let decoration = block.decoration
    let values = ValueRecorder(usual: shape.usualValues, buffer: tree.cache.takeBuffer())
    self.block = block
    self.tree = tree
    self.scope = scope
    self.values = values
    self.decoration = decoration
    position = PathPosition(level: block.pathPosition.level)
    recorder = ShapeRecorder(expecting: shape)
  }

  /// Ends the walk over content of the given type, and returns its shape.
  mutating func finish(_ type: Any.Type) -> Subtree.Shape {
    if let shape = recorder.matchedShape { return shape }
    let shape = block.tree.cache.shape(
      of: type, tokens: Array(recorder.written), values: values.all)
    values.rebase(on: shape)
    return shape
  }

  /// The environment at this point of the walk.
  package var environment: EnvironmentValues { EnvironmentValues(inheriting: scope) }

  @usableFromInline
  package mutating func text(_ text: String) {
    if let decoration { return decoration.write(text: text, to: &self) }
    nodeCount += 1
    if !recorder.match(.text) { recorder.append(.init(kind: .text)) }
    values.append(text)
  }

  /// Starts an element. Write its attributes, then its listeners, then its children.
  package mutating func open(_ name: String) {
    nodeCount += 1
    if !recorder.match(.open, name: name, in: position.part) {
      recorder.append(.init(kind: .open, pathPart: position.part, name: name))
    }
    openElements += 1
    attributeCount = 0
  }

  /// The element that was just opened.
  package var currentElement: ElementHandle { ElementHandle(block: block, index: nodeCount - 1) }

  /// Adds an attribute. A repeated one is appended after `separator`, or without one replaces.
  package mutating func attribute(_ name: String, _ value: String?, separator: String?) {
    // No shape repeats an attribute, so one that is expected is the first of its name.
    if !recorder.match(.attribute, name: name) {
      if let index = indexOfValue(for: name) {
        return merge(value, at: index, separator: separator)
      }
      // Only attributes can come from data in any number. The rest is room for the source's texts.
      guard values.count < BlockStorage.capacity / 2 else { return diagnose(.refusedName(name)) }
      recorder.append(.init(kind: .attribute, name: name))
    }
    values.append(value)
    attributeCount += 1
  }

  /// Returns where the value is, if the element that was just opened has this attribute already.
  private func indexOfValue(for attribute: String) -> Int? {
    recorder.distance(to: attribute, amongLast: attributeCount).map { values.count - $0 }
  }

  private mutating func merge(_ value: String?, at index: Int, separator: String?) {
    // A class or a style that is absent adds nothing.
    if value == nil, separator != nil { return }
    values.modify(at: index) { first in
      guard let separator, let first else { return value }
      return value.map { String(joining: first, separator, $0) }
    }
  }

  /// Adds the element's listeners, all in one call.
  package mutating func listen(_ listeners: [Listener]) {
    if !recorder.match(listeners) {
      recorder.append(.init(kind: .triggers, triggers: listeners.map(\.trigger)))
    }
    for index in listeners.indices {
      if actionCount < block.storage.actionCount {
        block.storage[action: actionCount] = listeners[index].action
      } else {
        if addedActions.isEmpty { addedActions.reserveCapacity(4) }
        addedActions.append(listeners[index].action)
      }
      actionCount += 1
    }
  }

  @usableFromInline
  package mutating func close() {
    if !recorder.match(.close) { recorder.append(.init(kind: .close)) }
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

  /// Returns the effect that was written at this point last time, or a new one.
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
  @inlinable
  mutating func child<Content: View>(_ view: Content) {
    unsafeDowncast(node(for: Content.self), to: TypedViewNode<Content>.self).receive(view)
  }

  @usableFromInline
  mutating func node<Content: View>(for type: Content.Type) -> ViewNode {
    slot { block, scope, depth -> ViewNode in
      TypedViewNode<Content>(
        type: block.tree.cache.viewType(of: type), parent: block, scope: scope, depth: depth)
    }
  }

  /// Adds a slot with a block for each key, which `item` writes after this walk.
  @inlinable
  mutating func list<Key: Hashable>(
    _ kind: ListKind, of type: Any.Type, keys: [Key],
    item: @escaping (Int, inout TreeWriter) -> Void
  ) {
    list(kind, keys: keys, rows: .blocks(type, write: item))
  }

  /// Returns whether views of this type have a node of their own, instead of writing into their
  /// parent's.
  @usableFromInline
  func hasNode(_ type: Any.Type) -> Bool {
    block.tree.cache.viewType(of: type).hasNode
  }

  @usableFromInline
  @_specialize(where Key == Bool)
  @_specialize(where Key == Int)
  @_specialize(where Key == ObjectIdentifier)
  mutating func list<Key: Hashable>(_ kind: ListKind, keys: [Key], rows: RowContent) {
    let list = slot { TypedKeyedList<Key>(parent: $0, scope: $1, depth: $2) }
    list.kind = kind
    list.receive(keys: keys, rows: rows)
  }

  /// Adds the slot of a condition that does not hold. Most stay so, and then cost next to nothing.
  @usableFromInline
  mutating func noBranch() {
    let list = slot { TypedKeyedList<Bool>(parent: $0, scope: $1, depth: $2) }
    list.kind = .condition
    if !list.rows.isEmpty || list.needsRender {
      list.receive(keys: [], rows: .blocks(Never.self) { _, _ in })
    }
  }

  mutating func slot<Kind: Node>(make: (Block, EnvironmentScope, Int) -> Kind) -> Kind {
    if !recorder.match(.slot) { recorder.append(.init(kind: .slot)) }
    if slotCount == block.slots.count {
      let node = make(block, scope, block.depth + openElements + 1)
      node.index = slotCount
      node.pathPosition = position
      block.slots.append(node)
    }
    let node = block.slots[slotCount]
    slotCount += 1
    node.redecorate(with: decoration)
    return unsafeDowncast(node, to: Kind.self)
  }
}

extension String {
  /// Joins three texts with one allocation at most.
  package init(joining first: String, _ second: String, _ third: String) {
    let count = first.utf8.count + second.utf8.count + third.utf8.count
    self.init(unsafeUninitializedCapacity: count) { buffer in
      var end = 0
      func add(_ text: String) {
        end +=
          UnsafeMutableBufferPointer(rebasing: buffer[end...]).initialize(from: text.utf8).index
      }
      add(first)
      add(second)
      add(third)
      return end
    }
  }
}
