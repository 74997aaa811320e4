/// The block of a view with a body. It owns the view's state.
@usableFromInline
class ViewNode: Block {
  @usableFromInline let type: ViewType

  init(type: ViewType, parent: Node, scope: EnvironmentScope, depth: Int) {
    self.type = type
    super.init(parent: parent, scope: scope, depth: depth)
  }

  final var cells: [Source] {
    get { extras?.cells ?? [] }
    set { (newValue.isEmpty ? extras : ownExtras)?.cells = newValue }
  }

  var untypedView: Any? { nil }

  override var label: String { type.name }

  /// Calls `read` with the address of the view, if it has one.
  func withProps(_ read: (UnsafeRawPointer) -> Void) {}

  /// Keeps the latest value of the view for its next render, or with nil forgets it.
  @usableFromInline
  final func skip(_ view: Any?) {
    (view == nil ? extras : ownExtras)?.skippedView = view
  }

  /// Writes the companions of the view's bindings after its body.
  final func writeCompanions(to writer: inout TreeWriter) {
    guard isAuthors else { return }
    var companions: [AnyView] = []
    withProps { props in
      for (type, offset) in type.bindings {
        if let view = type.companion(ofBindingAt: props + offset) { companions.append(view) }
      }
    }
    // Once it is there the slot stays, since a block never loses one.
    guard !companions.isEmpty || extras?.hasCompanions == true else { return }
    ownExtras.hasCompanions = true
    let list = ForEach(companions.indices) { [companions] in companions[$0] }.hiddenFromPaths()
    Swift.type(of: list).write(list, to: &writer)
  }

  /// Evaluates the body, and throws the result away.
  func rehearse() {}

  /// Tells the keeper of a render. Returns false if the view has to wait for a later pass.
  final func tellKeeperOfRender(isFirst: Bool, canWait: Bool = true) -> Bool {
    guard let keeper = tree.keeper else { return true }
    let view = MountedView(node: self)
    if extras?.entry != nil {
      keeper.willRender(view, isAlone: tree.startedRender === self)
    } else if isFirst, extras?.cells.isEmpty == false || keeper.isRestoring {
      let hasWaited = tree.waitingViews.remove(view) != nil
      if !keeper.open(view, canWait: canWait && !hasWaited) {
        tree.waitingViews.insert(view)
        needsRender = false
        tree.invalidate(self)
        return false
      }
    }
    return true
  }

  /// Whether the author wrote this view, as opposed to Weft.
  final var isAuthors: Bool { !type.isBuiltIn && !pathPosition.isHidden }

  /// Returns the name of a cell in stable paths. Weft's own cells have one only if it is declared.
  final func pathName(ofCell index: Int) -> String? {
    isAuthors ? type.cellNames[index] : type.declaredCellNames[index]
  }

  override func invalidateSubtree() {
    tree.invalidate(self)
    super.invalidateSubtree()
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    if let extras, !extras.cells.isEmpty || extras.entry != nil {
      tree.keeper?.forget(MountedView(node: self))
      extras.entry = nil
    }
    for cell in cells { cell.forget(self) }
    for source in extras?.sources ?? [] { source.forget(self) }
    extras?.sources = []
    extras?.partReads = []
    skip(nil)
    tree.trace?.forget(self)
    tree.observer?.forget(self)
    if !cells.isEmpty { disappearActions.append(release) }
  }

  /// Runs `work` as one render of this view, so that what it reads can invalidate the view.
  @inline(__always)
  final func asReader<Value>(isTraced: Bool = true, _ work: () -> Value) -> Value {
    needsRender = false
    while extras?.partReads.popLast() != nil {}
    if isTraced { tree.trace?.recordRender(of: self) }
    let outer = tree.reader
    tree.reader = self
    // The last render's reads stay watched until this one's are, which leaves no gap between them.
    let earlierReads = tree.observer?.takeToken(of: self)
    defer {
      if let earlierReads { tree.observer?.cancel(earlierReads) }
      tree.reader = outer
    }
    return work()
  }

  /// Keeps the state readable until a matching ``release()``, even if the view is unmounted.
  final func hold() {
    ownExtras.holds += 1
  }

  /// Being mounted counts as one more hold, so the last release comes after unmounting.
  ///
  /// State may hold a closure that captures its own view. Only resetting it breaks that cycle.
  final func release() {
    if let extras, extras.holds > 0 {
      extras.holds -= 1
      return
    }
    for cell in cells { cell.reset() }
    cells = []
  }
}

extension Node {
  /// The views around this node, innermost first, and the node itself if it is one.
  final var enclosingViews: [ViewNode] {
    sequence(first: self, next: \.parent).compactMap { $0 as? ViewNode }
  }
}

@usableFromInline
final class TypedViewNode<Content: View>: ViewNode {
  @usableFromInline @exclusivity(unchecked) var view: Content?

  override var untypedView: Any? { view }

  /// Takes the view's new props, unless they equal the last ones.
  @inlinable
  func receive(_ newView: Content) {
    switch type.compare(&view, to: newView) {
    case .different: take(newView)
    case .equal: skip(newView)
    case .same: skip(nil)
    }
  }

  @inlinable
  func take(_ newView: Content) {
    var mounted = newView
    type.mountProperties(of: &mounted, in: self)
    view = mounted
    needsRender = true
    skip(nil)
  }

  override func withProps(_ read: (UnsafeRawPointer) -> Void) {
    if let view { withUnsafePointer(to: view) { read($0) } }
  }

  override func rehearse() {
    let outer = tree.reader.take()
    _ = try? view?.body
    tree.reader = outer
  }

  override func render() {
    if let skipped = extras?.skippedView, let view = skipped as? Content { take(view) }
    guard tellKeeperOfRender(isFirst: shape === tree.cache.emptyShape) else { return }
    if extras != nil { TaskScope.bindWaitingScopes(in: self) }
    asReader {
      update(Content.self) { writer in
        if type.isBuiltIn { writer.position.level += 1 }
        if let view { try Content.writeBody(of: view, to: &writer) }
        if !type.bindings.isEmpty { writeCompanions(to: &writer) }
      }
    }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    view = nil
  }
}
