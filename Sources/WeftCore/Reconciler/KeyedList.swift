/// The source construct that a keyed list stands for.
@usableFromInline
enum ListKind: String {
  case forEach = "ForEach"
  case condition = "if"
  case key
  case anyView = "AnyView"
  case modified = "content"
  case `static`
  /// The author's content in a built-in view that has erased it. It takes no step in a path.
  case erased
}

/// What fills the rows of a keyed list.
@usableFromInline
enum RowContent {
  /// Each row is a block, written by its index.
  case blocks(Any.Type, write: (Int, inout TreeWriter) -> Void)
  /// Each row is the node of one view, which spares it a block around that. `update` gives every
  /// row its view.
  case views(any View.Type, update: ([Block]) -> Void)
}

/// Blocks that come, go and move by key. A condition is a list of at most one.
class KeyedList: Node {
  final var kind = ListKind.forEach
  @exclusivity(unchecked) private(set) final var rows: [Block] = []

  final var isParentPlaced: Bool {
    parent.map { unsafeDowncast($0, to: Block.self).isPlaced } ?? false
  }

  /// Whether stable paths hold the keys of the rows.
  final var showsKeys: Bool { !pathPosition.isHidden || pathPosition.part != nil }

  /// Returns the key of a row as text, if it has one that holds across processes.
  func describeKey(at index: Int) -> String? { nil }

  /// Whether stable paths hold keys of this list that are not the branches of a condition.
  final var hasKeysOfData: Bool { showsKeys && (kind == .forEach || kind == .key) }

  func key(at index: Int) -> (any Hashable)? { nil }

  func row(withKey key: any Hashable) -> Node? { nil }

  override var children: [Node] { rows }
  override var label: String { kind.rawValue }
  override var firstNode: PlacedNode? { rows.firstResult(of: \.firstNode) }
  override var lastNode: PlacedNode? { rows.reversed().firstResult(of: \.lastNode) }

  override func node(before child: Node) -> PlacedNode? {
    rows[..<child.index].reversed().firstResult(of: \.lastNode)
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    rows = []
  }

  /// Removes and moves rows, and adds empty ones. `origins` gives each new row's old index.
  final func rearrange(to origins: [Int?], for content: RowContent) {
    tree.portals?.isStale = true
    let old = rows
    var isKept = [Bool](repeating: false, count: old.count)
    for case let origin? in origins { isKept[origin] = true }
    for run in old.indices.split(whereSeparator: { isKept[$0] }) {
      tree.remove(old[run.startIndex..<run.endIndex])
    }

    let makeRow = rowMaker(for: content)
    rows = origins.map { origin in origin.map { old[$0] } ?? makeRow() }
    for (index, row) in rows.enumerated() { row.index = index }

    let kept = origins.compactMap { $0 }
    guard zip(kept, kept.dropFirst()).contains(where: >) else { return }
    tree.noteChange(around: self)
    let visible = kept.filter { old[$0].isVisible }
    for (origin, stays) in zip(visible, longestIncreasingSubsequence(of: visible)) where !stays {
      if let siblings = Siblings(spanning: old[origin...origin]) {
        tree.output.move(siblings, to: old[origin].position)
      }
    }
  }

  /// Renders the rows in order, and places every run of new rows with one call.
  final func renderRows(_ content: RowContent) {
    let decoration = decoration
    switch content {
    case .blocks(let type, let write):
      forEachRow { index, row in
        row.decoration = decoration
        row.update(type) { write(index, &$0) }
      }
    case .views(_, let update):
      observing { update(rows) }
      forEachRow { _, row in
        row.redecorate(with: decoration)
        if row.needsRender { row.render() }
      }
    }
  }

  private func forEachRow(_ render: (Int, Block) -> Void) {
    let rows = rows
    let isPlaced = isParentPlaced
    var runStart = 0
    for (index, row) in rows.enumerated() {
      if row.isPlaced {
        if runStart < index { tree.place(rows[runStart..<index]) }
        runStart = index + 1
      }
      render(index, row)
    }
    if isPlaced, runStart < rows.count { tree.place(rows[runStart...]) }
  }

  private func rowMaker(for content: RowContent) -> () -> Block {
    func views<Row: View>(of type: Row.Type) -> () -> Block {
      let node = TypedViewNode<Row>.self
      let type = tree.cache.viewType(of: type)
      return { [self] in node.init(type: type, parent: self, scope: scope, depth: depth + 1) }
    }
    if case .views(let type, _) = content { return views(of: type) }
    return { [self] in Block(parent: self, scope: scope, depth: depth) }
  }
}

final class TypedKeyedList<Key: Hashable>: KeyedList {
  private var keys: [Key] = []
  // These are no tuple, whose type the runtime would have to look up at each use.
  private var pendingKeys: [Key] = []
  private var pendingRows: RowContent?

  func receive(keys: [Key], rows: RowContent) {
    pendingKeys = keys
    pendingRows = rows
    needsRender = true
  }

  override func render() {
    needsRender = false
    guard let content = pendingRows.take() else { return }
    let newKeys = exchange(&pendingKeys, with: [])
    if !areEqual(keys, newKeys) {
      let pairing = KeyPairing(from: keys, to: newKeys)
      for index in pairing.duplicates {
        tree.diagnose(
          Diagnostic(.duplicateKey(keyText(newKeys[index])), view: viewName))
      }
      rearrange(to: pairing.origins, for: content)
    }
    // Keys that are equal may still differ, and paths spell out the latest.
    keys = newKeys
    renderRows(content)
  }

  override func describeKey(at index: Int) -> String? {
    kind == .anyView || kind == .modified || kind == .erased ? nil : keyText(keys[index])
  }

  override func key(at index: Int) -> (any Hashable)? { keys[index] }

  override func row(withKey key: any Hashable) -> Node? {
    (key as? Key).flatMap(keys.firstIndex).flatMap { $0 < rows.count ? rows[$0] : nil }
  }
}

@_specialize(where Key == Bool)
@_specialize(where Key == Int)
@_specialize(where Key == String)
@_specialize(where Key == ObjectIdentifier)
@inline(never)
private func areEqual<Key: Equatable>(_ first: [Key], _ second: [Key]) -> Bool { first == second }
