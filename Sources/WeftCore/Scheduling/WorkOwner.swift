/// The scheduler of one tab or request. After a trap in its work it is dead, and runs nothing more.
package protocol WorkOwner: AnyObject, Scheduler {
  /// The cache that the owner's tree may use for the job that is running.
  var cache: RenderCache { get }

  /// The owner's tree, from its first render until it stops.
  var tree: Tree? { get set }

  /// Says what the running job is about to do, so that a trap or a stall can be put down to it.
  func begin(_ activity: Activity)

  /// Runs a job that others depend on, on the same thread, whatever becomes of this owner.
  func scheduleShared(_ job: @escaping @Sendable () -> Void)

  /// Has `cleanup` give back what `holder` has outside the tree, if the owner dies. Nothing is
  /// unmounted then, and the cleanup must read none of the app's values. Nil takes it back.
  func setCleanup(for holder: AnyObject, to cleanup: (() -> Void)?)
}

extension Scheduler {
  package var owner: (any WorkOwner)? { self as? any WorkOwner }
}

package enum TaskOwner {
  /// The owner of the work that is running, which the tasks that it starts inherit.
  @TaskLocal package static var current: (any WorkOwner)?
}

/// A piece of work, as a log names it. It reads no state, so any thread may describe it.
package struct Activity: CustomStringConvertible, @unchecked Sendable {
  private enum Kind {
    case handler(event: String, element: Int?)
    case task
    case render
    case named(String)
  }

  private let kind: Kind
  private let node: Node?

  /// Work that belongs to no view, such as `GET /orders`.
  package init(_ name: String) {
    kind = .named(name)
    node = nil
  }

  /// A handler, or with no event a task.
  init(event: String?, at node: Node?) {
    kind = event.map { .handler(event: $0, element: node?.tree.latestEventElement) } ?? .task
    self.node = node
  }

  init(rendering node: Node?) {
    kind = .render
    self.node = node
  }

  package var view: String? { node?.enclosingViews.first(where: \.isAuthors)?.type.name }
  package var isRender: Bool { if case .render = kind { true } else { false } }
  package var event: String? { if case .handler(let event, _) = kind { event } else { nil } }

  /// The stable path of a handler that is still on the page. Ask only on the tree's thread.
  package var handlerPath: String? {
    guard case .handler(let event, let element?) = kind, let tree = node?.tree, !tree.isFlushing
    else { return nil }
    return tree.handlerPath(for: event, on: element)
  }

  package var description: String {
    switch kind {
    case .handler(let event, _): "The \(event) handler of \(view ?? "the page")"
    case .task: "A task of \(view ?? "the page")"
    case .render: "Rendering \(view ?? "the page")"
    case .named(let name): name
    }
  }
}
