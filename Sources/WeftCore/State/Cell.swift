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
      guard tree.isCurrent else { return setFromAnotherThread(newValue) }
      willSet()
      stored = newValue
      invalidateReaders()
    }
    _modify {
      let isCurrent = tree.isCurrent
      let caller = isCurrent && !_isPOD(Value.self) ? tree.repeatedChanges.nextCaller() : nil
      if !isCurrent || tree.repeatedChanges.needsCopy(for: caller) {
        var copy = value
        if isCurrent { wasUsed = false }
        defer {
          if isCurrent { tree.repeatedChanges.noteRun(of: caller, lookedBack: wasUsed) }
          value = copy
        }
        yield &copy
      } else {
        recordRead()
        willSet()
        isChangingInPlace = true
        defer {
          isChangingInPlace = false
          invalidateReaders()
        }
        yield &stored
      }
    }
  }

  private func willSet() {
    noteUse()
    if let savedCell { tree.keeper?.willSet(savedCell) }
  }

  /// Tells the keeper if the view, as it is given now, would start with another value.
  func compareFirstValue(with other: Value) {
    guard !haveSameBytes(initial, other), let savedCell else { return }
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
    set {
      stored = newValue
      version &+= 1
    }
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
  /// Is set by each read and write, which shows whether a change has looked back at the value.
  @exclusivity(unchecked) final var wasUsed = false
  @exclusivity(unchecked) final var isChangingInPlace = false
  /// While a part is being read, reading the whole value on the way there does not count.
  @exclusivity(unchecked) private var isPartBeingRead = false
  /// Rises with each change.
  @exclusivity(unchecked) final var version: UInt32 = 0
  /// The views other than the owner that have read the whole value.
  @exclusivity(unchecked) private var readers = NodeSet()
  /// The views that have read a part of it.
  @exclusivity(unchecked) private var partReaders = NodeSet()

  init(tree: Tree, owner: ViewNode?) {
    self.tree = tree
    self.owner = owner
  }

  @usableFromInline
  final func recordRead() {
    guard tree.isCurrent else { return }
    noteUse()
    guard let reader = tree.reader, !isPartBeingRead else { return }
    if reader === owner {
      isReadByOwner = true
    } else if readers.insert(reader) {
      reader.ownExtras.sources.append(self)
    }
  }

  /// A value that is being changed in place may be half made, or freed. Swift traps on such an access too.
  @inline(__always)
  final func noteUse() {
    wasUsed = true
    guard isChangingInPlace else { return }
    fatalError(
      "State of \(ownerName) was used in the middle of a change to it. Read it into a constant before the change."
    )
  }

  /// The view that is rendering, unless it depends on the whole value anyway.
  ///
  /// It does if the value may hold an observed object. A part that has stayed the same may then be that of
  /// another object, which only a render would start to observe.
  @inline(__always)
  final func readerOfParts(of isPlainData: (RenderCache) -> Bool) -> ViewNode? {
    guard tree.isCurrent, let reader = tree.reader, !isPartBeingRead else { return nil }
    // A unit renders with its owner, so it has no turn at which its parts could be checked.
    if reader.type.isUnit || tree.observer != nil && !isPlainData(tree.cache) { return nil }
    return (reader === owner ? isReadByOwner : readers.contains(reader)) ? nil : reader
  }

  /// Runs `read`, whose reads of this source make no view depend on it.
  final func untracked<Part>(_ read: () -> Part) -> Part {
    guard tree.isCurrent else { return read() }
    let outer = exchange(&isPartBeingRead, with: true)
    defer { isPartBeingRead = outer }
    return read()
  }

  final func record(_ read: PartRead, by reader: ViewNode) {
    reader.ownExtras.partReads.append(read)
    if partReaders.insert(reader), reader !== owner { reader.ownExtras.sources.append(self) }
  }

  final func invalidateReaders(except spared: ViewNode? = nil) {
    version &+= 1
    if isReadByOwner, let owner { invalidate(owner) }
    // swift-format-ignore: ReplaceForEachWithForLoop
    readers.forEach { if $0 !== spared { invalidate($0) } }
    // swift-format-ignore: ReplaceForEachWithForLoop
    partReaders.forEach { tree.suspect($0) }
  }

  private func invalidate(_ reader: ViewNode) {
    tree.trace?.note(cause, for: reader)
    tree.invalidate(reader)
  }

  final var cause: RenderRecord.Cause {
    guard let owner, let index = owner.cells.firstIndex(where: { $0 === self }) else {
      return tree.trace?.name(of: self).map(RenderRecord.Cause.state) ?? .environment
    }
    return .state("\(owner.type.name).\(owner.type.cellNames[index])")
  }

  /// Lets go of a view that is being unmounted.
  func forget(_ node: ViewNode) {
    if node === owner { owner = nil }
    readers.remove(node)
    partReaders.remove(node)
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

/// A set of views that usually has one member or none, and then takes no memory of its own.
private struct NodeSet {
  private var first: ViewNode?
  private var others: [ObjectIdentifier: ViewNode] = [:]

  func contains(_ node: ViewNode) -> Bool {
    node === first || !others.isEmpty && others[ObjectIdentifier(node)] != nil
  }

  /// Returns whether the node is new.
  mutating func insert(_ node: ViewNode) -> Bool {
    guard !contains(node) else { return false }
    if first == nil { first = node } else { others[ObjectIdentifier(node)] = node }
    return true
  }

  mutating func remove(_ node: ViewNode) {
    if node === first {
      first = nil
    } else if !others.isEmpty {
      others[ObjectIdentifier(node)] = nil
    }
  }

  func forEach(_ body: (ViewNode) -> Void) {
    first.map(body)
    guard !others.isEmpty else { return }
    for node in others.values { body(node) }
  }
}
