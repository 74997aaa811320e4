import WeftCore

/// One browser's ``AppStorage``. Its tabs on this node share this copy, whatever their loops, so
/// each sees what the others have written before it writes.
///
/// A write to the store names the owner number of this node's last claim. If another node has
/// claimed since, it is refused, and this one claims again, merges and writes once more.
final class BrowserValues: Sendable {
  struct Reference {
    weak var values: BrowserValues?
  }

  private struct Contents {
    var copy = BrowserCopy()
    var listeners: [ObjectIdentifier: @Sendable (String) -> Void] = [:]
    /// Reads are numbered, so that a slow one does not undo a later one.
    var reads = (started: 0, taken: 0)
    /// Whether another node has written since the last refresh began.
    var isStale = false
    var isRefreshing = false
    /// Until the store has been read, a write could replace values that nobody has seen.
    var isLoaded: Bool
    var isWriting = false
    /// Whether a read had to pass over a value that was being written.
    var readsAfterWriting = false
    var isRetrying = false
    var lastEdit: EnvironmentClock.Instant?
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

  subscript(name: String) -> StampedValue? { contents.withLock { $0.copy.values[name] } }

  /// Has `listener` told, on any thread, of each name that another tab changes.
  func listen(_ tab: ObjectIdentifier, _ listener: @escaping @Sendable (String) -> Void) {
    contents.withLock { $0.listeners[tab] = listener }
  }

  func stopListening(_ tab: ObjectIdentifier) {
    _ = contents.withLock { $0.listeners.removeValue(forKey: tab) }
  }

  /// `old` is what the tab made the value from.
  func set(
    _ value: StampedValue, for name: String, over old: (value: SavedValue?, stamp: UInt64?),
    by tab: ObjectIdentifier
  ) {
    let (isMerged, listeners) = contents.withLock { contents in
      contents.lastEdit = archive.clock.now
      return (contents.copy.set(value, for: name, over: old), contents.listeners)
    }
    if !isMerged { noteClash() }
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
    let (number, version) = contents.withLock { contents in
      contents.reads.started += 1
      return (contents.reads.started, contents.copy.version)
    }
    _ = try? await archive.read(key, take: { [self] in take($0, number, since: version) })
  }

  private func take(_ stored: [String: SavedValue], _ number: Int, since version: Int) {
    var (isFirst, hasDropped, isOvertaken) = (false, false, false)
    let changed: [String] = contents.withLock { contents in
      guard number > contents.reads.taken else { return [] }
      contents.reads.taken = number
      isFirst = !contents.isLoaded
      contents.isLoaded = true
      if isFirst {
        hasDropped = contents.copy.dropEdits(of: stored)
      } else if !contents.copy.edits.isEmpty || contents.copy.version != version {
        contents.readsAfterWriting = !contents.copy.edits.isEmpty
        // A write of this node came between, so it is unknown which of the values are news.
        isOvertaken = !contents.readsAfterWriting
        if contents.copy.version != version { return [] }
      }
      return contents.copy.take(stored)
    }
    if hasDropped {
      archive.log.note(
        "A change to @AppStorage was dropped: it was made before the store could be read.",
        about: "conflict")
    }
    tell(of: changed)
    if isFirst, !stored.isEmpty { renew() }
    if isFirst { write() }
    if isOvertaken { refresh() }
  }

  private func tell(of names: [String]) {
    let listeners = contents.withLock { $0.listeners.values }
    for name in names { for listener in listeners { listener(name) } }
  }

  /// It changes no value, so it needs no claim.
  private func renew() {
    archive.writer.submit(
      .init(
        key: key, owner: nil, values: [:], lifetime: Self.lifetime, since: archive.clock.now,
        completions: []))
  }

  /// Has the edits stored, one write at a time.
  func write() {
    let (isLoaded, starts) = contents.withLock { contents in
      let starts = contents.isLoaded && !contents.isWriting && !contents.copy.edits.isEmpty
      if starts { contents.isWriting = true }
      return (contents.isLoaded, starts)
    }
    guard isLoaded else { return contents.withLock { $0.copy.edits.isEmpty } ? () : retry() }
    guard starts else { return }
    archive.start { [self] in
      do {
        try await storeEdits()
        if contents.withLock({ exchange(&$0.readsAfterWriting, with: false) }) { refresh() }
      } catch {
        contents.withLock { $0.isWriting = false }
        retry()
      }
    }
  }

  private func storeEdits() async throws {
    var (since, refusals) = (archive.clock.now, 0)
    while let (owner, sent) = takeEdits() {
      guard let owner else {
        // Two nodes that claim in step would refuse each other for ever.
        if refusals > 1 {
          try await Task.sleep(for: .milliseconds(Int.random(in: 0...min(refusals * 4, 100))))
        }
        try await claim()
        continue
      }
      let outcome: StoreWriter.Outcome = await withCheckedContinuation { [since] continuation in
        archive.writer.submit(
          .init(
            key: key, owner: owner, values: sent.mapValues(\.value), lifetime: Self.lifetime,
            since: since, completions: [{ continuation.resume(returning: $0) }]))
      }
      contents.withLock { $0.copy.note(outcome, of: sent) }
      switch outcome {
      case .failed(let problem):
        throw problem
      case .refused:
        refusals += 1
      case .stored, .incomplete:
        (since, refusals) = (archive.clock.now, 0)
        archive.announceChange(toBrowser: key)
      }
    }
  }

  /// Nil, and the end of writing, if the store has everything.
  private func takeEdits() -> (owner: Int?, values: [String: StampedValue])? {
    contents.withLock { contents in
      let copy = contents.copy
      contents.isWriting = !copy.edits.isEmpty
      return copy.edits.isEmpty
        ? nil : (copy.owner, copy.values.filter { copy.edits[$0.key] != nil })
    }
  }

  private func claim() async throws {
    let claim = try await archive.claim(key, lifetime: Self.lifetime)
    let (changed, hasClash) = contents.withLock { $0.copy.rebase(on: claim) }
    if hasClash { noteClash() }
    tell(of: changed)
  }

  private func noteClash() {
    archive.log.note(
      "Two changes to one @AppStorage value were made at once, and cannot be merged. The later "
        + "one is kept.", about: "clash")
  }

  /// Tries again for as long as the browser has a tab here, or else for a time after its last edit.
  private func retry() {
    let (wasRetrying, lastEdit) = contents.withLock {
      (exchange(&$0.isRetrying, with: true), $0.lastEdit)
    }
    guard !wasRetrying else { return }
    let isRecent = lastEdit.map { $0.duration(to: archive.clock.now) < TabState.lifetime } == true
    Task.detached { [weak self, kept = isRecent ? self : nil, clock = archive.clock] in
      defer { withExtendedLifetime(kept) {} }
      try await clock.sleep(for: .seconds(2))
      guard let self else { return }
      if !contents.withLock({ $0.isLoaded }) { await load() }
      contents.withLock { $0.isRetrying = false }
      write()
    }
  }
}
