/// Where a modifier of another module is written. A ``ViewResource`` that keeps one lets go of it
/// when it is released.
package struct ViewSite {
  let block: Block
  var part: PathPart?

  /// It is the same for all modifiers of one block.
  package var id: ObjectIdentifier { ObjectIdentifier(block) }
  /// Counts the lists around this site whose keys are of this type.
  package func depth<Key: Hashable>(inListsKeyedBy key: Key.Type) -> Int {
    sequence(first: block as Node, next: \.parent).count { $0 is TypedKeyedList<Key> }
  }

  package var tree: Tree { block.tree }
  package var scheduler: any Scheduler { block.tree.scheduler }
  /// The stable path. Do not ask during a render, when lists are half rearranged.
  package var path: String { stablePath.description }
  var stablePath: StablePath { StablePath(of: block, part: part) }

  /// Runs `action` once the tree has started and its views have settled, if still mounted then.
  /// That makes the page live.
  package func afterRender(_ action: @escaping () -> Void) {
    block.tree.enqueue { [block] in
      if block.isMounted { action() }
    }
  }

  /// Starts `action` like any handler: state stays readable, and errors reach the nearest boundary.
  @discardableResult
  package func start(_ action: @escaping () async throws -> Void) -> Task<Void, Never> {
    block.tree.startHandler(at: block, action)
  }

  /// Call this before a closure that was written here, in case its view has been skipped.
  package func refreshClosures() {
    block.tree.refreshClosures(around: block)
  }

  /// The element that holds what is written at the top of the site's block.
  package var container: PlacedNode? { block.isMounted ? block.container : nil }

  /// The nearest view that is a step in stable paths.
  package var view: MountedView? { MountedView(around: block) }

  package func isInside(_ view: MountedView) -> Bool { block.isInside(view.node) }

  /// Reports a mistake of the author's view around the site. The text follows that view's name.
  package func diagnose(_ text: String) {
    let name = block.enclosingViews.first(where: \.isAuthors)?.type.name
    block.tree.diagnose(Diagnostic(.other(text), view: name ?? "The page"))
  }

  /// Hands an error to the nearest boundary.
  package func fail(_ error: any Error) {
    block.tree.fail(error, at: block)
  }
}

extension Subtree {
  package var site: ViewSite { ViewSite(block: block) }
}

extension TreeWriter {
  package var site: ViewSite { ViewSite(block: block, part: position.part) }
}

extension Tree {
  /// Returns the element around the list that is the last of `depth` nested ones with this type of key.
  package func container<Key: Hashable>(ofListKeyedBy key: Key.Type, depth: Int) -> PlacedNode? {
    func search(_ node: Node, _ depth: Int) -> Node? {
      let rest = node is TypedKeyedList<Key> ? depth - 1 : depth
      return rest == 0 ? node : node.children.firstResult { search($0, rest) }
    }
    return root.flatMap { search($0, depth) }?.container
  }

  /// The environment around the root view, while that is mounted.
  package var outerEnvironment: EnvironmentValues? {
    root.map { EnvironmentValues(inheriting: $0.scope) }
  }
}

extension EnvironmentValues {
  /// The environment of the view whose body or handler is running in a tab, for code that is not
  /// given one.
  package static var current: EnvironmentValues? {
    guard let owner = TaskOwner.current, owner.isCurrent, let tree = owner.tree else { return nil }
    return (tree.reader ?? tree.latestEventBlock ?? tree.root)
      .map { EnvironmentValues(inheriting: $0.scope) }
  }
}

extension ViewSite {
  /// Returns the first element of a row or a keyed view whose key passes a test, in or below the site's block.
  package func element(whereKey isWanted: (AnyHashable) -> Bool) -> PlacedNode? {
    func search(_ node: Node) -> PlacedNode? {
      if let list = node as? KeyedList, list.kind == .forEach || list.kind == .key,
        let row = list.rows.first(where: {
          list.key(at: $0.index).map { isWanted(AnyHashable($0)) } == true
        })
      {
        return row.outermostNodes.first { $0.name != nil } ?? row.container
      }
      return node.children.firstResult(of: search)
    }
    return block.isMounted ? search(block) : nil
  }
}
