/// A cursor at a mounted view or logic unit, for a ``StateKeeper``.
///
/// It moves among the views that are steps in stable paths. A view that is hidden in a built-in one
/// has a cursor too, for the state that it declares, but is nobody's parent.
package struct MountedView: Hashable {
  let node: ViewNode

  init(node: ViewNode) {
    self.node = node
  }

  /// Finds the nearest view that is a step, from `node` upwards.
  init?(around node: Node?) {
    var next = node
    while let candidate = next, !(candidate is ViewNode) || candidate.pathPosition.isHidden {
      next = candidate.parent
    }
    guard let view = next as? ViewNode else { return nil }
    self.node = view
  }

  package static func == (lhs: Self, rhs: Self) -> Bool { lhs.node === rhs.node }
  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(node)) }

  package var parent: MountedView? { MountedView(around: node.parent) }
  package var site: ViewSite { ViewSite(block: node) }
  package var isMounted: Bool { node.isMounted }

  /// Whether the author wrote this view, as opposed to Weft.
  package var isAuthors: Bool { node.isAuthors }

  /// Whether the view is a step in stable paths, and not hidden in one.
  package var isStep: Bool { !node.pathPosition.isHidden }

  /// What the keeper knows of this view.
  package var entry: AnyObject? {
    get { node.extras?.entry }
    nonmutating set { (newValue == nil ? node.extras : node.ownExtras)?.entry = newValue }
  }

  /// The properties that are to be saved.
  package var cells: [SavedCell] { node.cells.compactMap(\.savedCell) }

  /// Where the view is in its parent.
  package var place: ViewPlace { ViewPlace(of: node, below: parent?.node) }

  /// The views in the same parent that are of the same kind and have the same keys, this one too.
  package var twins: [MountedView] {
    let parent = parent?.node
    let rows = StablePath(of: node, below: parent).rows
    let kind = place.kind
    var found: [MountedView] = []
    func search(in candidate: Node, rows: ArraySlice<StablePath.Row>) {
      if let view = candidate as? ViewNode, view !== parent {
        let twin = MountedView(node: view)
        if view.type.name == node.type.name, twin.place.kind == kind { found.append(twin) }
        if twin.isStep { return }
      }
      guard let list = candidate as? KeyedList, list.hasKeysOfData else {
        for child in candidate.children { search(in: child, rows: rows) }
        return
      }
      guard let row = rows.first else { return }
      let same = list === row.list ? row.node : row.list.key(at: row.index).flatMap(list.row)
      if let same { search(in: same, rows: rows.dropFirst()) }
    }
    if let top = parent ?? node.tree.root { search(in: top, rows: rows[...]) }
    return found
  }

  /// Returns what tells the view from its twins. Texts that are `hidden` are left out.
  package func traits(hiding hidden: ((String) -> Bool)?) -> ViewTraits {
    ViewTraits(of: node, below: parent?.node, hiding: hidden)
  }

  /// Whether the view has props that ``traits(hiding:)`` cannot read.
  package var hasOpaqueProps: Bool { node.type.traits.contains { $0.read == nil } }

  /// Evaluates the body for what that has Weft's types register, and throws the result away.
  package func rehearse() {
    node.rehearse()
  }
}

extension Tree {
  /// The mounted views that have state, parents first.
  package var viewsWithState: [MountedView] {
    var found: [MountedView] = []
    func search(in node: Node) {
      if node.extras?.cells.isEmpty == false, let view = node as? ViewNode {
        found.append(MountedView(node: view))
      }
      for child in node.children { search(in: child) }
    }
    root.map(search)
    return found
  }
}
