/// A task, an `onAppear` action or an `onChange` action, and what it has done to saved state.
///
/// One that had ended before a restore runs again, to refill what is not saved. What it then writes
/// to restored state is kept to itself: it reads its own values back, and nobody else sees them.
final class EffectWork: FollowedWork {
  enum Run {
    case first
    /// It has ended before, so it leaves all restored values as they are.
    case again
    /// The record does not say whether it has run, so it leaves what effects had written, for as
    /// long as the restore lasts.
    case unknown
    /// It finishes what a handler had begun, which makes it no repeat of anything.
    case recovery
  }

  /// A restored value that the work has written to.
  private struct Shadow {
    let storage: any StateStorage
    /// It is nil for a value of ``AppStorage`` or ``SceneStorage``.
    let coder: CellCoder?
    /// Puts in place the value that is not there now.
    var swap: () -> Void

    mutating func toggle() {
      exchange(&swap, with: storage.snapshot())()
    }
  }

  let effect: EffectSite
  let run: Run
  private(set) lazy var name = effect.name
  var hasWritten: Bool
  /// The entry that holds the work's mark, once that has been saved.
  var entry: ViewEntry?
  private var hasEnded = false
  private var isDiscarded = false
  private var shadows: [Shadow] = []
  private weak var keeper: TabKeeper?

  init(_ effect: EffectSite, run: Run, hasWritten: Bool = false, keeper: TabKeeper) {
    self.effect = effect
    self.run = run
    self.hasWritten = hasWritten
    self.keeper = keeper
  }

  var isRunning: Bool { !hasEnded && run != .again }

  /// Whether a record has to say what has become of it.
  var needsMark: Bool { effect.kind != .change && !isDiscarded }

  var mark: ViewRecord.EffectMark {
    .init(isRunning: isRunning, hasWritten: hasWritten && run != .recovery, id: effect.idHash)
  }

  func run(_ job: () -> Void) {
    guard let keeper else { return job() }
    keeper.run(job, as: self)
    if hasEnded { keeper.finish(self) }
  }

  func end() {
    hasEnded = true
  }

  func discard() {
    isDiscarded = true
    keeper?.discard(self)
  }

  /// Whether the work must leave a restored cell with this status as it is.
  func spares(_ status: ViewRecord.CellStatus?) -> Bool {
    run == .again ? status != nil : run == .unknown && status?.contains(.changedByEffect) == true
  }

  /// Notes that the work is about to write to a value that others must go on seeing as `real`.
  func shadow(_ storage: any StateStorage, of coder: CellCoder?, real: () -> () -> Void) {
    guard !shadows.contains(where: { $0.storage === storage }) else { return }
    shadows.append(Shadow(storage: storage, coder: coder, swap: real()))
  }

  func showShadows() {
    for index in shadows.indices { shadows[index].toggle() }
  }

  func dropShadows() {
    shadows = []
  }

  /// Puts the real values back. A change that would make no difference to the saved value is one
  /// to a part that is not saved, and stays. Returns the cells that it has left unsaveable.
  func hideShadows() -> [SavedCell] {
    var unsaveable: [SavedCell] = []
    shadows = shadows.compactMap { shadow in
      var shadow = shadow
      let own = shadow.coder.map { coder in Result { try coder.encode() } }
      shadow.toggle()
      guard let coder = shadow.coder, let own else { return shadow }
      if case .success(let value) = own, value != (try? coder.encode()) { return shadow }
      if case .failure = own { unsaveable.append(coder.cell) }
      shadow.toggle()
      return nil
    }
    return unsaveable
  }
}

extension EffectSite {
  var idHash: Int { id.map { ViewTraits.hash(keyText($0)) } ?? 0 }
}
