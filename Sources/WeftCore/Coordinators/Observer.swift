import Observation

/// Re-renders the views of a tree when the `@Observable` properties that they read change.
///
/// A registration with Observation cannot be cancelled, and holds memory until it fires. So each
/// one also reads its view's token, and changing the token fires those that are no longer wanted.
final class Observer {
  final class Token: Observable {
    private let registrar = ObservationRegistrar()
    private let value = false

    fileprivate func read() { registrar.access(self, keyPath: \.value) }
    fileprivate func change() { registrar.withMutation(of: self, keyPath: \.value) {} }
  }

  /// All that a registration holds of its view. Unmounting empties it.
  private final class Watch {
    var view: ViewNode?
    var token: Token?
    var isRecheckDue = false
  }

  /// Reads are tracked only while this is above zero.
  fileprivate(set) var holderCount = 0
  private var watches: [ObjectIdentifier: Watch] = [:]
  private var isCancelling = false

  /// Runs `work`, and invalidates `view` when a property that it read changes.
  fileprivate func track<Value>(for view: ViewNode, _ work: () -> Value) -> Value {
    let watch = watches[ObjectIdentifier(view)] ?? Watch()
    let token = watch.token ?? Token()
    watches[ObjectIdentifier(view)] = watch
    watch.view = view
    watch.token = token

    let scheduler = view.tree.scheduler
    let held = Confined((observer: self, watch: watch))
    return withObservationTracking {
      token.read()
      return work()
    } onChange: {
      if scheduler.isCurrent {
        held.value.observer.invalidate(held.value.watch)
      } else {
        scheduler.schedule { held.value.observer.invalidateTwice(held.value.watch) }
      }
    }
  }

  /// Returns the token of the reads so far. The reads that follow get another.
  func takeToken(of view: ViewNode) -> Token? {
    watches[ObjectIdentifier(view)]?.token.take()
  }

  func cancel(_ token: Token) {
    isCancelling = true
    token.change()
    isCancelling = false
  }

  /// Lets go of a view that is being unmounted.
  func forget(_ view: ViewNode) {
    guard let watch = watches.removeValue(forKey: ObjectIdentifier(view)) else { return }
    watch.view = nil
    watch.token.take().map(cancel)
  }

  private func invalidate(_ watch: Watch) {
    guard !isCancelling, let view = watch.view else { return }
    view.tree.trace?.note(.state("an observed property"), for: view)
    view.tree.invalidate(view)
  }

  /// A render registers only after it has read, and the other thread may change the value again in
  /// between. A second render, made while the first one's registration stands, sees that change.
  private func invalidateTwice(_ watch: Watch) {
    invalidate(watch)
    guard !watch.isRecheckDue, let tree = watch.view?.tree else { return }
    watch.isRecheckDue = true
    tree.enqueue { [self] in
      watch.isRecheckDue = false
      invalidate(watch)
    }
  }
}

extension Tree {
  /// Notes that a view holds an observable object, until a matching ``stopObserving()``.
  func startObserving() {
    observer = observer ?? Observer()
    observer?.holderCount += 1
    // The views so far may have read the same object, and nobody was looking.
    if observer?.holderCount == 1 { root?.invalidateSubtree() }
  }

  func stopObserving() {
    observer?.holderCount -= 1
  }
}

extension Node {
  /// Runs `work`, which evaluates this node's own content, and tracks what it reads.
  ///
  /// No child view may render inside it, because Observation adds inner reads to the outer ones.
  @inline(__always)
  final func observing<Value, Failure>(_ work: () throws(Failure) -> Value) throws(Failure) -> Value
  {
    guard let observer = tree.observer, observer.holderCount > 0,
      let view = tree.reader ?? enclosingViews.first
    else { return try work() }
    return try observer.track(for: view) { Result(catching: work) }.get()
  }
}
