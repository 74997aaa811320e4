/// An async handler, and what it has done to saved state since it began or last made a checkpoint.
///
/// None of that is saved while it is suspended, so a handler that is cut short leaves nothing half
/// done.
final class HandlerWork: FollowedWork {
  /// A run of changes to one value, with none by anyone else in between.
  private struct Change {
    let cell: SavedCell
    let storage: any StateStorage
    let putBefore: () -> Void
    /// It is nil until someone else changes the value.
    var putAfter: (() -> Void)?
  }

  /// Others have built on a handler's change, so that there is no telling the value without it.
  struct Entangled: Error {}

  private(set) var hasEnded = false
  private(set) var hasCheckpoint = false
  /// What is to happen once the changes count.
  var onCommit: [() -> Void] = []
  private var changes: [Change] = []
  private weak var keeper: TabKeeper?

  init(keeper: TabKeeper) {
    self.keeper = keeper
  }

  /// Whether a restore would lack something that the handler has done, or have only a part of it.
  var isHalfDone: Bool { hasCheckpoint || !changes.isEmpty || !onCommit.isEmpty }

  func run(_ job: () -> Void) {
    guard let keeper else { return job() }
    keeper.run(job, as: self)
    if hasEnded { keeper.finish(self) }
  }

  func end() {
    hasEnded = true
  }

  func discard() {}

  func noteOwnChange(of storage: any StateStorage, in cell: SavedCell, before: () -> () -> Void) {
    guard !changes.contains(where: { $0.storage === storage && $0.putAfter == nil }) else { return }
    changes.append(Change(cell: cell, storage: storage, putBefore: before()))
  }

  func noteOthersChange(of storage: any StateStorage, before: () -> () -> Void) {
    let index = changes.lastIndex { $0.storage === storage && $0.putAfter == nil }
    if let index { changes[index].putAfter = before() }
  }

  /// Lets the changes so far count, and returns the cells that they are in.
  func commit() -> [SavedCell] {
    hasCheckpoint = !hasEnded
    for action in exchange(&onCommit, with: []) { action() }
    return exchange(&changes, with: []).map(\.cell)
  }

  /// Encodes a cell as it would be without the changes of these handlers.
  static func encode(_ coder: CellCoder, without handlers: [HandlerWork]) throws -> SavedValue? {
    let changes = handlers.flatMap(\.changes).filter { $0.cell == coder.cell }
    guard changes.contains(where: { $0.putAfter != nil }) else {
      return try withChangesUndone(changes) { try coder.encode(defers: true) }
    }
    return try withChangesUndone(changes) { try encode(coder, undoing: changes) }
  }

  /// Runs `work` without the changes that nobody has built on.
  private static func withChangesUndone(_ changes: [Change], _ work: () throws -> SavedValue?)
    rethrows -> SavedValue?
  {
    let presentValues = changes.map { $0.storage.snapshot() }
    defer { for put in presentValues { put() } }
    for change in changes where change.putAfter == nil { change.putBefore() }
    return try work()
  }

  private static func encode(_ coder: CellCoder, undoing changes: [Change]) throws -> SavedValue? {
    var value = try coder.encode()
    // Others have built on these changes, so only what they altered is taken back.
    for change in changes.reversed() {
      guard let putAfter = change.putAfter else { continue }
      let putPresent = change.storage.snapshot()
      defer { putPresent() }
      putAfter()
      let after = try? coder.encode()
      change.putBefore()
      guard let after, let before = try? coder.encode(), let present = value else { continue }
      guard let undone = present.undoing(from: before, to: after) else { throw Entangled() }
      value = undone
    }
    return value
  }
}
