/// What the inspector knows of one tab.
struct Recording {
  enum Source {
    case live(WatchedTab)
    case closed
    case file(name: String, isTruncated: Bool)
  }

  /// The views of this many of the latest steps are kept.
  static let mostDescribedSteps = 500

  let id: String
  var source: Source
  private(set) var log: PatchLog
  private(set) var steps: [Step] = []
  /// The views at each step, by its number. A file has none.
  private(set) var views: [Int: [ViewSnapshot]] = [:]
  /// The log's size, with what was turned away when it passed the limit.
  var byteCount = 0
  /// Grows whenever the tab does anything, so that its views are described again only then.
  var revision = 0

  /// The event that a file ends in, if that has no step of its own, as one that traps has not.
  var unansweredCause: String?

  init(id: String, source: Source, header: PatchLog) {
    self.id = id
    self.source = source
    log = header
  }

  mutating func append(_ entry: PatchLog.Entry, step: Step?, views: [ViewSnapshot]? = nil) {
    log.append(entry)
    guard let step else { return }
    steps.append(step)
    self.views[step.number] = views
    self.views[step.number - Self.mostDescribedSteps] = nil
  }
}
