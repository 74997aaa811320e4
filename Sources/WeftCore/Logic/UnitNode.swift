/// The node of a logic unit. Only its owner renders it, so invalidating it invalidates the owner.
class UnitNode: UnitOwner {
  struct TaskKey: Hashable {
    let id: AnyHashable?
    let file: String
    let line: Int
    let column: Int
  }

  private final class UnitTask {
    var isWanted = true
    /// It is nil until the tree has started and settled.
    var running: Task<Void, Never>?
    var work: (any FollowedWork)?

    func cancel() {
      running?.cancel()
      work?.discard()
    }
  }

  let identity: UnitList.Identity
  let owner: UnitOwner
  private var tasks: [TaskKey: UnitTask] = [:]

  init(_ identity: UnitList.Identity, in list: UnitList, owner: UnitOwner) {
    self.identity = identity
    self.owner = owner
    super.init(type: list.type, parent: list, scope: list.scope, depth: list.depth)
  }

  /// Runs `work`, and then cancels the tasks that it did not ask for.
  final func keepingTasks<Value>(_ work: () -> Value) -> Value {
    for task in tasks.values { task.isWanted = false }
    let value = work()
    for (key, task) in tasks where !task.isWanted {
      task.cancel()
      tasks[key] = nil
    }
    return value
  }

  final func keepTask(_ key: TaskKey, _ action: @escaping () async throws -> Void) {
    if let task = tasks[key] {
      task.isWanted = true
    } else if isMounted {
      let task = UnitTask()
      tasks[key] = task
      let site = EffectSite(kind: .task, id: nil, block: self) {
        "task \(key.line):\(key.column) \(key.id.map { keyText($0) } ?? "")"
      }
      tree.enqueue { [self] in
        guard tasks[key] === task else { return }
        tree.follow(site) { [self] work in
          task.work = work
          task.running = tree.startTask(at: self, followedBy: work, action)
        }
      }
    }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    for task in tasks.values { task.cancel() }
    tasks = [:]
  }
}

final class TypedUnitNode<Content: Logic>: UnitNode {
  private var unit: Content?
  private var latest: Content.Rendering?
  private var onOutput: ((Content.Output) -> Void)?

  override var untypedView: Any? { unit }

  /// Takes new props and a new handler, and renders unless nothing has changed.
  func rendering(
    of newUnit: Content, _ onOutput: @escaping (Content.Output) -> Void
  ) -> Content.Rendering {
    self.onOutput = onOutput
    // A rendering holds closures, which must not be left with older props.
    if !needsRender, let latest, type.compare(&unit, to: newUnit) == .same { return latest }
    var mounted = newUnit
    type.mountProperties(of: &mounted, in: self)
    unit = mounted
    // The owner needs the rendering at once. Units have keys, and so no twins to wait for.
    _ = tellKeeperOfRender(isFirst: latest == nil, canWait: false)
    let fresh = asReader {
      keepingTasks { renderingUnits { observing { mounted.render(in: LogicContext(node: self)) } } }
    }
    latest = .some(fresh)
    // With no nodes this takes no ids. It marks the unit as mounted, for the inspector's trace.
    var placed: [Block] = []
    if !isPlaced { number(collecting: &placed) }
    return fresh
  }

  func emit(_ output: Content.Output) {
    guard tree.scheduler.isCurrent else {
      return tree.scheduler.scheduleConfined { self.emit(output) }
    }
    onOutput?(output)
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    unit = nil
    latest = nil
    onOutput = nil
  }
}
