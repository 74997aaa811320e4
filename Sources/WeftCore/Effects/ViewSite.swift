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
  /// The environment around the root view, while that is mounted.
  package var outerEnvironment: EnvironmentValues? {
    root.map { EnvironmentValues(inheriting: $0.scope) }
  }
}
