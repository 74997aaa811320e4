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
    var writeCount = 0
    /// Until the store has been read, a write could replace values that nobody has seen.
    var isLoaded: Bool
    var isRetrying = false
  }

  /// As long as browsers keep a cookie.
  static let lifetime = Duration.seconds(400 * 24 * 60 * 60)

  let id: String
  private let archive: StateArchive
  private let contents: Locked<Contents>

  private var key: String { StateArchive.key("browser", id) }

  private init(id: String, isNew: Bool, in archive: StateArchive) {
    (self.id, self.archive, contents) = (id, archive, Locked(Contents(isLoaded: isNew)))
  }

  deinit {
    // Returned, so that its last reference cannot go while the lock is held.
    _ = archive.browsers.withLock { [id] browsers -> BrowserValues? in
      let successor = browsers[id]?.values
      if successor == nil { browsers[id] = nil }
      return successor
    }
  }

  /// The values of the browser with this id. One that `isNew` has none in the store.
  static func of(_ id: String, isNew: Bool, in archive: StateArchive) async -> BrowserValues {
    let values = archive.browsers.withLock { browsers in
      let values = browsers[id]?.values ?? BrowserValues(id: id, isNew: isNew, in: archive)
      browsers[id] = Reference(values: values)
      return values
    }
    // Every time, since another node may have written.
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

  private func load() async {
    let writesBefore = contents.withLock { $0.writeCount }
    _ = try? await archive.read(key, take: { [self] in take($0, writesBefore: writesBefore) })
  }

  private func take(_ stored: [String: SavedValue], writesBefore: Int) {
    var (changed, isFirst, hasConflict): ([String], Bool, Bool) = ([], false, false)
    let listeners = contents.withLock { contents in
      isFirst = !contents.isLoaded
      contents.isLoaded = true
      for (name, value) in stored where contents.values[name]?.value != value {
        if isFirst {
          hasConflict = contents.unstored.remove(name) != nil || hasConflict
        } else if contents.writeCount != writesBefore || contents.unstored.contains(name) {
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
      let values = Dictionary(uniqueKeysWithValues: names.map { ($0, contents.values[$0]?.value) })
      let finish: @Sendable (StoreWriter.Outcome) -> Void = { [self] outcome in
        if case .failed = outcome { Task.detached { self.retry(names) } }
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
