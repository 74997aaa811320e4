/// The source construct that a keyed list stands for.
@usableFromInline
enum ListKind: String {
  case forEach = "ForEach"
  case condition = "if"
  case key
  case anyView = "AnyView"
  case modified = "content"
}

/// Blocks that come, go and move by key. A condition is a list of at most one.
class KeyedList: Node {
  final var kind = ListKind.forEach
  private(set) final var rows: [Block] = []

  final var isParentPlaced: Bool {
    parent.map { unsafeDowncast($0, to: Block.self).isPlaced } ?? false
  }

  /// The key of a row as text, if it has one that holds across processes.
  func describeKey(at index: Int) -> String? { nil }

  override var children: [Node] { rows }
  override var label: String { kind.rawValue }
  override var firstNode: NodeReference? { rows.firstResult(of: \.firstNode) }
  override var lastNode: NodeReference? { rows.reversed().firstResult(of: \.lastNode) }

  override func node(before child: Node) -> NodeReference? {
    rows[..<child.index].reversed().firstResult(of: \.lastNode)
  }

  override func unmount(collecting farewells: inout [() -> Void]) {
    super.unmount(collecting: &farewells)
    rows = []
  }

  /// Removes and moves rows, and adds empty ones. `origins` gives each new row's old index.
  final func rearrange(to origins: [Int?]) {
    tree.portals?.isStale = true
    let old = rows
    var isKept = [Bool](repeating: false, count: old.count)
    for case let origin? in origins { isKept[origin] = true }
    for run in old.indices.split(whereSeparator: { isKept[$0] }) {
      tree.remove(old[run.startIndex..<run.endIndex])
    }

    rows = origins.map { origin in
      origin.map { old[$0] } ?? Block(tree: tree, parent: self, scope: scope, depth: depth)
    }
    for (index, row) in rows.enumerated() { row.index = index }

    let visible = origins.compactMap { $0 }.filter { old[$0].firstNode != nil }
    for (origin, stays) in zip(visible, longestIncreasingSubsequence(of: visible)) where !stays {
      if let siblings = Siblings(spanning: old[origin...origin]) {
        tree.output.move(siblings, to: old[origin].position)
      }
    }
  }

  /// Renders each row in order, and places every run of new rows with one call.
  final func renderRows(_ type: Any.Type, item: (Int, inout TreeWriter) -> Void) {
    let isPlaced = isParentPlaced
    var runStart = 0
    for (index, row) in rows.enumerated() {
      if row.isPlaced {
        tree.place(rows[runStart..<index])
        runStart = index + 1
      }
      row.decoration = decoration
      row.update(type) { item(index, &$0) }
    }
    if isPlaced { tree.place(rows[runStart...]) }
  }
}

final class TypedKeyedList<Key: Hashable>: KeyedList {
  struct Content {
    let type: Any.Type
    let keys: [Key]
    let item: (Int, inout TreeWriter) -> Void
  }

  private var keys: [Key] = []
  private var pending: Content?

  func receive(_ content: Content) {
    pending = content
    needsRender = true
  }

  override func render() {
    needsRender = false
    guard let content = pending else { return }
    pending = nil
    if content.keys != keys {
      rearrange(to: origins(of: content.keys))
      keys = content.keys
    }
    renderRows(content.type, item: content.item)
  }

  override func describeKey(at index: Int) -> String? {
    kind == .anyView || kind == .modified ? nil : StablePath.text(of: keys[index])
  }

  /// Pairs new keys with old rows. Rows that share a key pair up in order, so all are shown.
  private func origins(of newKeys: [Key]) -> [Int?] {
    guard keys.count > 1 || newKeys.count > 1 else { return newKeys.map(keys.firstIndex(of:)) }

    var unclaimed = [Key: Int](minimumCapacity: keys.count)
    var nextWithSameKey = [Int?](repeating: nil, count: keys.count)
    for index in keys.indices.reversed() {
      nextWithSameKey[index] = unclaimed.updateValue(index, forKey: keys[index])
    }
    var seen = Set<Key>(minimumCapacity: newKeys.count)
    return newKeys.map { key in
      if !seen.insert(key).inserted {
        tree.diagnose(Diagnostic(.duplicateKey(StablePath.text(of: key)), view: viewName))
      }
      guard let origin = unclaimed[key] else { return nil }
      unclaimed[key] = nextWithSameKey[origin]
      return origin
    }
  }
}
