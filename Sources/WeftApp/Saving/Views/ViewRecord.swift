/// What a tab's record says of one view. The names of its properties are part of the stored format.
struct ViewRecord: Codable, Equatable {
  /// What has become of one of the view's cells.
  struct CellStatus: OptionSet, Codable {
    let rawValue: Int

    /// The record has its value.
    static let stored = Self(rawValue: 1)
    /// It holds something that the record cannot, so the view has to start fresh.
    static let unsaveable = Self(rawValue: 2)
    static let changed = Self(rawValue: 4)
    static let changedByVisitor = Self(rawValue: 8)
    static let changedByEffect = Self(rawValue: 16)
  }

  /// What has become of one of the view's tasks and `onAppear` actions.
  struct EffectMark: Codable, Equatable {
    var isRunning: Bool
    /// Whether it has changed anything that is saved.
    var hasWritten: Bool
    /// A hash of the task's id.
    var id: Int
  }

  /// The number of the parent's record. The page as a whole has the number 0.
  var parent = 0
  /// The key of the page that the view is in, or nil in a layout.
  var page: String?
  /// This is nil for the page as a whole.
  var place: ViewPlace?
  var traits = ViewTraits()
  /// Whether the parent has had another view of the same kind, with the same keys.
  var hasTwins = false
  /// If it has, the build that ran it. Only in the same build does its position tell it from them.
  var build: Int?
  /// All of the view's saved properties, by name.
  var cells: [String: CellStatus] = [:]
  var effects: [String: EffectMark] = [:]

  /// Whether any of the view's own state is the visitor's doing.
  var holdsVisitorsWork: Bool { cells.values.contains { $0.contains(.changedByVisitor) } }
}

/// A view that has saved state, or that is on the way to one which has.
final class ViewEntry: Hashable {
  static let prefix = "view:"
  static let cellPrefix = "cell:"

  let number: Int
  var record: ViewRecord
  /// This is nil for the page as a whole, and for an entry that waits for its view.
  var view: MountedView?
  /// The effects of the view that have started.
  var works: [EffectWork] = []
  /// The children whose records may have to change when this view renders, and not only when they do.
  var dependents: Set<ViewEntry> = []
  /// What a restore knows of the view, until that is over.
  var past: ViewPast?

  init(number: Int, record: ViewRecord) {
    self.number = number
    self.record = record
  }

  static func == (lhs: ViewEntry, rhs: ViewEntry) -> Bool { lhs === rhs }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

  /// The name of the view's value in the tab's record.
  var name: String { "\(Self.prefix)\(number)" }

  /// Returns the name of a cell's value in the tab's record.
  func name(ofCell cell: String) -> String { "\(Self.cellPrefix)\(number).\(cell)" }
}

extension MountedView {
  var savedEntry: ViewEntry? { entry.map { unsafeDowncast($0, to: ViewEntry.self) } }
}
