/// What a restore knows of one saved view.
final class ViewPast {
  /// What views have to share before one can be taken for another.
  struct Group: Hashable {
    let page: String?
    let kind: String
    let keys: [String]

    init(page: String?, place: ViewPlace) {
      self.page = page
      kind = place.kind
      keys = place.keyHash.map { ["\($0)"] } ?? place.keys
    }
  }

  enum Match {
    case entry(ViewEntry)
    case none
    /// It depends on the view's siblings, and not all of those are mounted.
    case undecided
  }

  /// The saved values of the view's cells, by name.
  var values: [String: SavedValue] = [:]
  /// What had become of the cells that were given back to the view.
  var restoredCells: [String: ViewRecord.CellStatus] = [:]
  var marks: [String: ViewRecord.EffectMark] = [:]
  /// The names among ``marks`` whose effects have started again.
  var claimedMarks: Set<String> = []
  /// Whether the view has started fresh, as all below it then have to.
  var isFresh = false
  /// The saved children that no view has come for.
  private(set) var waiting: [Group: [ViewEntry]] = [:]
  /// Whether only its position speaks for this being the view that was saved.
  private var isDoubtful = false

  var unclaimedMarks: [String: ViewRecord.EffectMark] {
    marks.filter { !claimedMarks.contains($0.key) }
  }

  var waitingEntries: some Sequence<ViewEntry> { waiting.values.joined() }

  func add(waiting entry: ViewEntry) {
    guard let place = entry.record.place else { return }
    waiting[Group(page: entry.record.page, place: place), default: []].append(entry)
  }

  func takeWaitingEntries() -> [ViewEntry] {
    Array(exchange(&waiting, with: [:]).values.joined())
  }

  /// Finds the saved child that `view` was, and takes it.
  func takeMatch(for view: MountedView, page: String?, build: Int, canWait: Bool) -> Match {
    let own = Candidate(view)
    func mayHaveMoved(_ record: ViewRecord) -> Bool { record.hasTwins && record.build != build }
    let group = Group(page: page, place: own.place)
    guard let all = waiting[group] else { return .none }
    // Keys with the same hash may differ in a property that their `==` ignores.
    let spelledAlike = all.filter { $0.record.place?.keys == own.place.keys }
    let saved = spelledAlike.isEmpty ? all : spelledAlike

    var found = spelledAlike.first { own.isJust(like: $0.record) && !mayHaveMoved($0.record) }
    if found == nil {
      guard saved.contains(where: { own.mayBe($0.record) }) else { return .none }
      if canWait { return .undecided }
      let twins = view.twins.map(Candidate.init)
      found = saved.first {
        let find = mayHaveMoved($0.record) ? provenOwner : owner
        return find($0.record, twins)?.view == view
      }
      if let found, found.record.hasTwins || isDoubtful {
        found.past?.isDoubtful = found.record.traits.details != own.traits.details
      }
    }
    guard let found else { return .none }
    let rest = all.filter { $0 !== found }
    waiting[group] = rest.isEmpty ? nil : rest
    return .entry(found)
  }

  /// Returns the view that its props show a record to be of, wherever a deploy has put it.
  private func provenOwner(of record: ViewRecord, among twins: [Candidate]) -> Candidate? {
    let agreeing = twins.filter { $0.traits.agrees(with: record.traits) }
    let named = agreeing.filter { $0.traits.sharesName(with: record.traits) }
    if named.count == 1 { return named.first }
    let alike = agreeing.filter { $0.traits.details == record.traits.details }
    if alike.count == 1, !named.isEmpty || record.traits.details != 0 { return alike.first }
    // Views that differ in nothing at all cannot have changed places.
    return alike.first { $0.place.route == record.place?.route && !$0.view.hasOpaqueProps }
  }

  /// Returns the one view that a record can be of, or nil if there is none or any doubt.
  private func owner(of record: ViewRecord, among twins: [Candidate]) -> Candidate? {
    let inPlace = twins.first { $0.place.route == record.place?.route }
    let agreeing = twins.filter { $0.traits.agrees(with: record.traits) }
    // A view that is the only one of its kind stays itself whatever its props, as on a live page.
    if twins.count == 1, !record.hasTwins, !isDoubtful {
      return inPlace ?? agreeing.first { record.place?.isOtherBranch(of: $0.place) != true }
    }
    let alike = agreeing.filter { $0.traits.details == record.traits.details }
    if let inPlace, agreeing.contains(where: { $0.view == inPlace.view }) {
      return alike.isEmpty || alike.contains { $0.view == inPlace.view } ? inPlace : nil
    }
    let named = agreeing.filter { $0.traits.sharesName(with: record.traits) }
    let best = named.count == 1 ? named : !named.isEmpty || record.traits.details != 0 ? alike : []
    return best.count == 1 ? best.first : nil
  }
}

/// A mounted view, as it is compared with saved ones.
private final class Candidate {
  let view: MountedView
  let place: ViewPlace
  private(set) lazy var traits = view.traits(hiding: nil)

  init(_ view: MountedView) {
    self.view = view
    place = view.place
  }

  func isJust(like record: ViewRecord) -> Bool {
    guard place.route == record.place?.route else { return false }
    if !place.keys.isEmpty, !record.hasTwins { return true }
    return traits.agrees(with: record.traits)
      && (!record.hasTwins || traits.details == record.traits.details)
  }

  func mayBe(_ record: ViewRecord) -> Bool {
    place.route == record.place?.route || !record.hasTwins || traits.sharesName(with: record.traits)
      || record.traits.details != 0 && traits.details == record.traits.details
  }
}
