/// One browser's ``AppStorage``. Its tabs on this node share this copy, whatever their loops, so
/// each sees what the others have written before it writes.
final class BrowserValues: Sendable {
  struct Reference {
    weak var values: BrowserValues?
  }

  struct Contents {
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
  let key: String
  let archive: StateArchive
  let contents: Locked<Contents>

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

  func tell(of names: [String]) {
    let listeners = contents.withLock { $0.listeners.values }
    for name in names { for listener in listeners { listener(name) } }
  }

  func noteClash() {
    archive.log.note(
      "Two changes to one @AppStorage value were made at once, and cannot be merged. The later "
        + "one is kept. Give the elements of a list an `id`, and separate values their own keys.",
      about: "clash")
  }
}
