/// What the inspector knows of one tab.
struct Recording {
  enum Source {
    case live(WatchedTab)
    case closed
    case file(name: String, isTruncated: Bool)
  }

  let id: String
  var source: Source
  private(set) var log: PatchLog
  private(set) var steps: [Step] = []
  /// The log's size, with what was turned away when it passed the limit.
  var byteCount = 0
  /// Grows whenever the tab does anything, so that its views are described again only then.
  var revision = 0

  init(id: String, source: Source, header: PatchLog) {
    self.id = id
    self.source = source
    log = header
  }

  mutating func append(_ entry: PatchLog.Entry, step: Step?) {
    log.append(entry)
    if let step { steps.append(step) }
  }
}
