import Synchronization

/// Starts, keeps and cancels work on a tab. Use it where SwiftUI code would write `Task { }`.
///
/// ```swift
/// @Observable final class Search {
///   var results: [Book] = []
///   let tasks = TaskScope()
///
///   func run(_ query: String) {
///     tasks.start(id: "search") { self.results = try await catalog.search(query) }
///   }
/// }
/// ```
///
/// A `@State` has to hold the scope, or the model that has it. That ties it to a tab, so its work may
/// read and write state freely. Work that is started earlier waits for that, and all of it is cancelled
/// when the view goes.
public final class TaskScope {
  /// One piece of work of a scope.
  public struct Handle {
    fileprivate weak var runner: Runner?
    fileprivate let number: Int

    /// Cancels the work, unless it has ended.
    public func cancel() {
      runner?.cancel { $0.number == number }
    }
  }

  /// Saved state looks into the objects that an object has, and not into this.
  private struct Storage {
    let runner = Runner()
  }

  private let storage = Storage()

  /// Creates a scope that belongs to no tab yet.
  public init() {}

  /// Starts `work`. An error that it throws goes to the nearest `ErrorBoundary`.
  @discardableResult
  public func start(_ work: @escaping () async throws -> Void) -> Handle {
    storage.runner.add(id: nil, work)
  }

  /// Starts `work`, and cancels what is running with the same `id`.
  @discardableResult
  public func start(id: some Hashable, _ work: @escaping () async throws -> Void) -> Handle {
    cancel(id: id)
    return storage.runner.add(id: id, work)
  }

  /// Cancels the work with this id.
  public func cancel(id: some Hashable) {
    storage.runner.cancel { $0.id == AnyHashable(id) }
  }

  /// Cancels all of the scope's work.
  public func cancelAll() {
    storage.runner.cancel { _ in true }
  }

  /// Whether any work has neither ended nor been cancelled. A view that reads it follows it.
  public var isRunning: Bool { !storage.runner.observedJobs.isEmpty }

  /// Returns whether the work with this id has neither ended nor been cancelled.
  public func isRunning(id: some Hashable) -> Bool {
    storage.runner.observedJobs.contains { $0.id == AnyHashable(id) }
  }

  /// Ties the scopes in a view's state to that view, if any scope is waiting for one.
  static func bindWaitingScopes(in node: ViewNode) {
    if Runner.waitingCount.load(ordering: .relaxed) > 0 { bindScopes(in: node) }
  }

  /// Returns whether an object has started work before any view held it, as in its `init`. That work
  /// refers to it, and yet it is new.
  @usableFromInline static func hasEarlyWork(of object: AnyObject) -> Bool {
    guard Runner.waitingCount.load(ordering: .relaxed) > 0, mayHoldScope(type(of: object)) else {
      return false
    }
    return Mirror(reflecting: object).children.contains {
      ($0.value as? TaskScope)?.storage.runner.isWaiting == true
    }
  }

  fileprivate static func bindScopes(below node: Node) {
    if let view = node as? ViewNode { bindScopes(in: view) }
    node.children.forEach(bindScopes(below:))
  }

  private static func bindScopes(in node: ViewNode) {
    var seen: Set<ObjectIdentifier> = []
    func search(_ value: Any) {
      if let scope = value as? TaskScope { return scope.storage.runner.bind(to: node) }
      // What holds no scope may be a service that other threads are changing.
      guard mayHoldScope(type(of: value)) else { return }
      let mirror = Mirror(reflecting: value)
      if mirror.displayStyle == .class, !seen.insert(ObjectIdentifier(value as AnyObject)).inserted
      {
        return
      }
      for level in sequence(first: mirror, next: \.superclassMirror) {
        for child in level.children { search(child.value) }
      }
    }
    for index in node.type.cellsThatMayHoldObjects where index < node.cells.count {
      if let storage = node.cells[index].storage { search(storage.anyValue) }
    }
  }

  private static func mayHoldScope(_ type: Any.Type) -> Bool {
    var seen: Set<ObjectIdentifier> = []
    func holds(_ type: Any.Type) -> Bool {
      isMadeOf(type) { part in
        if part == TaskScope.self { return true }
        guard let object = part as? AnyClass, seen.insert(ObjectIdentifier(part)).inserted else {
          return false
        }
        return StoredProperty.all(inClass: object).contains { $0.isStrong && holds($0.type) }
      }
    }
    return holds(type)
  }
}

/// The work of one scope, and the view that it runs for.
private final class Runner {
  struct Job {
    let number: Int
    let id: AnyHashable?
    /// It is nil once the job has started.
    var work: (() async throws -> Void)?
    var task: Task<Void, Never>?
  }

  /// Tells views of changes to the jobs, and hears when the owning view goes.
  private final class Link: Source {
    var onUnmount: (() -> Void)?

    override func forget(_ node: ViewNode) {
      if node === owner { onUnmount.take()?() }
      super.forget(node)
    }
  }

  /// How many scopes of the process have work and no view. While none has, mounting looks for none.
  static let waitingCount = Atomic(0)

  private var jobs: [Job] = []
  private var lastNumber = 0
  private var link: Link?
  private(set) var isWaiting = false {
    didSet {
      if isWaiting != oldValue { Self.waitingCount.add(isWaiting ? 1 : -1, ordering: .relaxed) }
    }
  }

  deinit {
    if isWaiting { Self.waitingCount.subtract(1, ordering: .relaxed) }
  }

  private var currentTree: Tree? { TaskOwner.current.flatMap { $0.isCurrent ? $0.tree : nil } }

  var observedJobs: [Job] {
    if link == nil { currentTree?.root.map(TaskScope.bindScopes(below:)) }
    link?.recordRead()
    return jobs
  }

  func add(id: AnyHashable?, _ work: @escaping () async throws -> Void) -> TaskScope.Handle {
    lastNumber += 1
    let handle = TaskScope.Handle(runner: self, number: lastNumber)
    if let link, link.owner == nil { return handle }
    jobs.append(Job(number: lastNumber, id: id, work: work))
    if link == nil { lookForView() } else { startJobs() }
    return handle
  }

  func cancel(where isUnwanted: (Job) -> Bool) {
    let unwanted = jobs.filter(isUnwanted)
    jobs.removeAll(where: isUnwanted)
    if jobs.isEmpty { isWaiting = false }
    for job in unwanted { job.task?.cancel() }
    if !unwanted.isEmpty { link?.invalidateReaders() }
  }

  func bind(to node: ViewNode) {
    guard link?.owner == nil else { return }
    let link = Link(tree: node.tree, owner: node)
    self.link = link
    isWaiting = false
    node.ownExtras.sources.append(link)
    node.tree.owner?.setCleanup(for: self) { [self] in for job in jobs { job.task?.cancel() } }
    link.onUnmount = { [self, tree = node.tree] in
      cancel { _ in true }
      tree.owner?.setCleanup(for: self, to: nil)
    }
    if !jobs.isEmpty { startJobs() }
  }

  private func lookForView() {
    isWaiting = true
    guard let tree = currentTree else { return }
    let isRendering = tree.reader != nil
    if !isRendering { tree.root.map(TaskScope.bindScopes(below:)) }
    guard link == nil else { return }
    tree.enqueue { [self] in
      if link == nil { tree.root.map(TaskScope.bindScopes(below:)) }
      // Each render of a parent makes a first value for its child's state, and only one is kept.
      if link == nil, isRendering { cancel { _ in true } }
    }
  }

  private func startJobs() {
    guard let link else { return }
    link.invalidateReaders()
    link.tree.enqueue { [self] in
      guard let node = link.owner else { return }
      for index in jobs.indices {
        guard let work = jobs[index].work.take() else { continue }
        let number = jobs[index].number
        jobs[index].task = link.tree.startTask(
          at: node, followedBy: link.tree.keeper?.followHandler(), work
        ) { [self] in
          jobs.removeAll { $0.number == number }
          link.invalidateReaders()
        }
      }
    }
  }
}
