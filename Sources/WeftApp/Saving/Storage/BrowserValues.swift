import WeftCore

/// One browser's ``AppStorage``. Its tabs on this node share this copy, whatever their loops, so
/// each sees what the others have written before it writes.
final class BrowserValues: Sendable {
  struct Reference {
    weak var values: BrowserValues?
  }

  private struct Contents {
    var values: [String: StampedValue] = [:]
    var listeners: [ObjectIdentifier: @Sendable (String) -> Void] = [:]
    /// The names whose latest values the store may lack.
    var unstored: Set<String> = []
    /// Rises when a value is set, and again when it is on its way to the store.
    var writeCount = 0
    /// Reads are numbered, so that a slow one does not undo a later one.
    var reads = (started: 0, taken: 0)
    /// Whether another node has written since the last refresh began.
    var isStale = false
    var isRefreshing = false
    /// Until the store has been read, a write could replace values that nobody has seen.
    var isLoaded: Bool
    var isRetrying = false
  }

  /// As long as browsers keep a cookie.
  static let lifetime = Duration.seconds(400 * 24 * 60 * 60)

  let id: String
  private let key: String
  private let archive: StateArchive
  private let contents: Locked<Contents>

  private init(id: String, key: String, isNew: Bool, in archive: StateArchive) {
    (self.id, self.key, self.archive) = (id, key, archive)
    contents = Locked(Contents(isLoaded: isNew))
  }

  deinit {
    // Returned, so that its last reference cannot go while the lock is held.
    _ = archive.browsers.withLock { [key] browsers -> BrowserValues? in
      let successor = browsers[key]?.values
      if successor == nil { browsers[key] = nil }
      return successor
    }
  }

  /// The values of the browser with this id. One that `isNew` has none in the store.
  static func of(_ id: String, isNew: Bool, in archive: StateArchive) async -> BrowserValues {
    let key = StateArchive.key("browser", id)
    let values = archive.browsers.withLock { browsers in
      let values =
        browsers[key]?.values ?? BrowserValues(id: id, key: key, isNew: isNew, in: archive)
      browsers[key] = Reference(values: values)
      return values
    }
    // Every time, since the notice of another node's write may have been lost.
    if !isNew { await values.load() }
    return values
  }

  subscript(name: String) -> StampedValue? { contents.withLock { $0.values[name] } }

  /// Has `listener` told, on any thread, of each name that another tab changes.
  func listen(_ tab: ObjectIdentifier, _ listener: @escaping @Sendable (String) -> Void) {
    contents.withLock { $0.listeners[tab] = listener }
  }

  func stopListening(_ tab: ObjectIdentifier) {
    _ = contents.withLock { $0.listeners.removeValue(forKey: tab) }
  }

  func set(_ value: StampedValue, for name: String, by tab: ObjectIdentifier) {
    let listeners = contents.withLock { contents in
      contents.values[name] = value
      contents.unstored.insert(name)
      contents.writeCount += 1
      return contents.listeners
    }
    for (other, listener) in listeners where other != tab { listener(name) }
    write()
  }

  /// Reads what another node has written. Calls that come during a read share the next one.
  func refresh() {
    let isFirst = contents.withLock { contents in
      defer { (contents.isStale, contents.isRefreshing) = (true, true) }
      return !contents.isRefreshing
    }
    guard isFirst else { return }
    Task.detached { [self] in
      while takeStaleness() { await load() }
    }
  }

  private func takeStaleness() -> Bool {
    contents.withLock { contents in
      (contents.isRefreshing, contents.isStale) = (contents.isStale, false)
      return contents.isRefreshing
    }
  }

  private func load() async {
    let (number, writes) = contents.withLock { contents in
      contents.reads.started += 1
      return (contents.reads.started, contents.writeCount)
    }
    _ = try? await archive.read(key, take: { [self] in take($0, number, writesBefore: writes) })
  }

  private func take(_ stored: [String: SavedValue], _ number: Int, writesBefore: Int) {
    var (changed, isFirst, hasConflict): ([String], Bool, Bool) = ([], false, false)
    var isOvertaken = false
    let listeners = contents.withLock { contents in
      guard number > contents.reads.taken else { return contents.listeners.values }
      contents.reads.taken = number
      isFirst = !contents.isLoaded
      contents.isLoaded = true
      for (name, value) in stored where contents.values[name]?.value != value {
        if isFirst {
          hasConflict = contents.unstored.remove(name) != nil || hasConflict
        } else if contents.writeCount != writesBefore || contents.unstored.contains(name) {
          isOvertaken = contents.writeCount != writesBefore
          continue
        }
        contents.values[name] = StampedValue(value: value)
        changed.append(name)
      }
      return contents.listeners.values
    }
    if hasConflict {
      archive.log.note(
        "A change to @AppStorage was dropped: it was made before the store could be read.",
        about: "conflict")
    }
    for name in changed { for listener in listeners { listener(name) } }
    if isFirst { write(renews: !stored.isEmpty) }
    // A write of this node came between, so it is unknown which of the values are news.
    if isOvertaken { refresh() }
  }

  private func write(renews: Bool = false) {
    let (key, now) = (key, archive.clock.now)
    // Submitted under the lock, so that the store gets the values in the order they were set.
    let isLoaded = contents.withLock { contents in
      guard contents.isLoaded, renews || !contents.unstored.isEmpty else {
        return contents.isLoaded
      }
      let names = contents.unstored
      contents.unstored = []
      if !names.isEmpty { contents.writeCount += 1 }
      let values = Dictionary(uniqueKeysWithValues: names.map { ($0, contents.values[$0]?.value) })
      let finish: @Sendable (StoreWriter.Outcome) -> Void = { [self] outcome in
        if case .failed = outcome {
          Task.detached { self.retry(names) }
        } else if !names.isEmpty {
          archive.announceChange(toBrowser: key)
        }
      }
      archive.writer.submit(
        .init(
          key: key, owner: nil, values: values, lifetime: Self.lifetime, since: now,
          completions: [finish]))
      return true
    }
    if !isLoaded { retry([]) }
  }

  /// Tries again for as long as the browser has a tab here.
  private func retry(_ names: Set<String>) {
    let isFirst = contents.withLock { contents in
      contents.unstored.formUnion(names)
      defer { contents.isRetrying = true }
      return !contents.isRetrying
    }
    guard isFirst else { return }
    Task.detached { [weak self, clock = archive.clock] in
      try await clock.sleep(for: .seconds(2))
      guard let self else { return }
      if !contents.withLock({ $0.isLoaded }) { await load() }
      contents.withLock { $0.isRetrying = false }
      write()
    }
  }
}
