/// Keeps the state of one tree somewhere that outlasts it.
package protocol StateKeeper: AnyObject {
  /// Whether views that mount may have saved state. While it is false, only those with state of
  /// their own are opened.
  var isRestoring: Bool { get }

  /// Whether what is being rendered was on the page before the restore.
  var isRefilling: Bool { get }

  /// The view is about to render for the first time, and may be given its saved state.
  ///
  /// - Returns: False if the keeper has to see the view's siblings first. It is then asked again
  ///   when those are mounted, with `canWait` false.
  func open(_ view: MountedView, canWait: Bool) -> Bool

  /// A view that has an ``MountedView/entry`` is about to render again: with its parent, or alone.
  func willRender(_ view: MountedView, isAlone: Bool)

  /// The cell is about to be set.
  func willSet(_ cell: SavedCell)

  /// The cell's view would now start with another value, so a restore cannot make the first again.
  func noteOtherFirstValue(of cell: SavedCell)

  /// A view that has state or an entry is being unmounted.
  func forget(_ view: MountedView)

  /// An event's handlers are about to start. It is the visitor's unless the page as a whole has it.
  func noteEvent(isVisitors: Bool)

  /// Returns what follows an async handler that is about to start.
  func followHandler() -> any FollowedWork

  /// Calls `start` with what follows the effect, if anything does: at once, or when the state that
  /// it depends on has been refilled.
  func follow(_ effect: EffectSite, start: @escaping ((any FollowedWork)?) -> Void)

  /// The tree has rendered what changed.
  func noteFlush()

  /// The tree is about to unmount for good. The keeper hears no more of it.
  func end()
}

/// An async handler, a task or an action, as a keeper follows it.
package protocol FollowedWork: AnyObject {
  /// Runs one stretch of the work, up to its next suspension.
  func run(_ job: () -> Void)

  /// The work has returned or thrown. This is called inside its last stretch.
  func end()

  /// The effect that started the work has gone, or has started other work.
  func discard()
}

/// A task or an action that a view has declared, as it is about to start.
package struct EffectSite {
  package enum Kind {
    case task
    /// An action that runs because its view has appeared.
    case appearance
    /// An action that runs because a value has changed.
    case change
  }

  package let kind: Kind
  /// The value that a task is restarted for.
  package let id: Any?
  let block: Block
  /// Tells the effect from the others of its block.
  let label: () -> String

  package var site: ViewSite { ViewSite(block: block) }

  /// The nearest view that is a step in stable paths, or nil above the outermost.
  package var view: MountedView? { MountedView(around: block) }

  /// Whether there is one such effect for each row of a list, in rows that have no state.
  package var isInPlainRow: Bool {
    let below = sequence(first: block as Node, next: \.parent).prefix {
      $0.extras?.cells.isEmpty ?? true
    }
    return below.contains { ($0 as? KeyedList)?.kind == .forEach }
  }

  /// A name that tells the effect from the others of ``view``, and holds across processes.
  package var name: String {
    let place = ViewPlace(of: block, below: view?.node)
    return (place.keys + [place.route, label()]).joined(separator: " ")
  }
}

extension Tree {
  /// Calls `start` with what follows the effect, as ``StateKeeper/follow(_:start:)`` does.
  func follow(_ effect: EffectSite, start: @escaping ((any FollowedWork)?) -> Void) {
    if let keeper { keeper.follow(effect, start: start) } else { start(nil) }
  }
}

extension EnvironmentValues {
  /// Set it for a whole tree, before that is mounted.
  package var stateKeeper: (any StateKeeper)? {
    get { self[ofType: (any StateKeeper).self] }
    set { self[ofType: (any StateKeeper).self] = newValue }
  }
}
