/// The storage behind one `@State` property or one environment override.
@usableFromInline
final class Cell<Value>: Source, StateStorage {
  private let initial: Value
  @usableFromInline @exclusivity(unchecked) var stored: Value

  init(_ value: Value, tree: Tree, owner: ViewNode?) {
    initial = value
    stored = value
    super.init(tree: tree, owner: owner)
  }

  override func reset() {
    stored = initial
  }

  override var storage: (any StateStorage)? { self }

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

  /// Tells the keeper if the view, as it is given now, would start with another value.
  func compareFirstValue(with other: Value) {
    let isSame = withUnsafePointer(to: initial) { initial in
      withUnsafePointer(to: other) { haveSameBytes(initial, $0, count: MemoryLayout<Value>.size) }
    }
    guard !isSame, let savedCell else { return }
    comparesFirstValues = false
    tree.keeper?.noteOtherFirstValue(of: savedCell)
  }

  /// Sets a value of the environment. The view that is rendering is about to read it anyway.
  func override(with newValue: Value) {
    stored = newValue
    invalidateReaders(except: tree.reader)
  }

  /// The value, without making the view that is rendering depend on it.
  var untrackedValue: Value {
    get { stored }
    set { stored = newValue }
  }

  private func setFromAnotherThread(_ newValue: Value) {
    tree.scheduler.scheduleConfined { [self] in
      tree.diagnose(Diagnostic(.wrongThread, view: ownerName))
      value = newValue
    }
  }
}

/// Something that views read while they render, and that re-renders them when it changes.
@usableFromInline
class Source {
  let tree: Tree
  @exclusivity(unchecked) private(set) final var owner: ViewNode?
  // Nearly every read is the owner's, so that case needs no table.
  @exclusivity(unchecked) private var isReadByOwner = false
  /// The cell's position among its owner's cells, or nil if it is not saved.
  final var savedIndex: Int16?
  /// Whether the first value is an object that was made for this cell.
  final var ownsObject = false
  /// This is true of a saved cell until its view has come with another first value.
  final var comparesFirstValues = false
  // Many other sources have one reader.
  private var firstReader: ViewNode?
  private var readers: [ObjectIdentifier: ViewNode] = [:]

  init(tree: Tree, owner: ViewNode?) {
    self.tree = tree
    self.owner = owner
  }

  @usableFromInline
  final func recordRead() {
    guard tree.scheduler.isCurrent, let reader = tree.reader else { return }
    if reader === owner {
      isReadByOwner = true
    } else if reader === firstReader {
      return
    } else if firstReader == nil, readers.isEmpty {
      firstReader = reader
      reader.ownExtras.sources.append(self)
    } else if readers.updateValue(reader, forKey: ObjectIdentifier(reader)) == nil {
      reader.ownExtras.sources.append(self)
    }
  }

  final func invalidateReaders(except spared: ViewNode? = nil) {
    if isReadByOwner, let owner { invalidate(owner) }
    if let firstReader, firstReader !== spared { invalidate(firstReader) }
    for reader in readers.values where reader !== spared { invalidate(reader) }
  }

  private func invalidate(_ reader: ViewNode) {
    tree.trace?.note(cause, for: reader)
    tree.invalidate(reader)
  }

  private var cause: RenderRecord.Cause {
    guard let owner, let index = owner.cells.firstIndex(where: { $0 === self }) else {
      return .environment
    }
    return .state("\(owner.type.name).\(owner.type.cellNames[index])")
  }

  /// Lets go of a view that is being unmounted.
  func forget(_ node: ViewNode) {
    if node === owner { owner = nil }
    if node === firstReader { firstReader = nil }
    readers[ObjectIdentifier(node)] = nil
  }

  /// Goes back to the first value, without telling anyone.
  func reset() {}

  /// The value, for saving it.
  var storage: (any StateStorage)? { nil }

  /// Has the owner's cell with this index saved, if it has a name and the tree has a keeper.
  final func startSaving(at index: Int) {
    if tree.keeper != nil, owner?.pathName(ofCell: index) != nil {
      savedIndex = Int16(exactly: index)
      comparesFirstValues = true
    }
  }

  final var savedCell: SavedCell? {
    guard let savedIndex, let owner else { return nil }
    return SavedCell(source: self, node: owner, index: Int(savedIndex))
  }

  final var ownerName: String { owner?.type.name ?? "an unmounted view" }
}
