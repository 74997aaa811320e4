/// A tab's view of its scene's values and its browser's.
struct TabStorage {
  /// One key as the tab's views use it.
  final class Slot {
    /// Views that read the value depend on this.
    fileprivate let signal: TrackedValue<Void>
    fileprivate var decoded: (value: Any, stamp: UInt64?)?
    /// What the tab last read or wrote, until it hears of a change. A write builds on it.
    fileprivate var basis: Basis?
    fileprivate var secretPlaces = SecretPlaces()

    fileprivate init(in tree: Tree) {
      signal = TrackedValue((), in: tree)
    }

    fileprivate func noteChange() {
      basis = nil
      signal.value = ()
    }
  }

  struct Basis {
    let stored: StampedValue?
  }

  private static let scenePrefix = "scene:"

  var browser: BrowserValues
  fileprivate var slots: [StorageKey: Slot] = [:]
  fileprivate var scene: [String: StampedValue] = [:]
  fileprivate var changedScene: Set<String> = []

  init(browser: BrowserValues) {
    self.browser = browser
  }

  mutating func takeScene(from record: [String: SavedValue]) {
    for (name, value) in record where name.hasPrefix(Self.scenePrefix) {
      scene[String(name.trimmingPrefix(Self.scenePrefix))] = StampedValue(value: value)
    }
  }

  /// Returns whether there is anything to send.
  @discardableResult
  mutating func resendScene() -> Bool {
    changedScene = Set(scene.keys)
    return !scene.isEmpty
  }

  mutating func takeSceneChanges() -> [(String, SavedValue?)] {
    defer { changedScene = [] }
    return changedScene.map { (Self.scenePrefix + $0, scene[$0]?.value) }
  }

  mutating func end(for tab: TabState) {
    browser.stopListening(ObjectIdentifier(tab))
    slots = [:]
  }

  fileprivate subscript(key: StorageKey) -> StampedValue? {
    key.scope == .scene ? scene[key.name] : browser[key.name]
  }
}

extension TabState {
  /// Nil once the page has closed.
  func slot(for key: StorageKey) -> TabStorage.Slot? {
    if let slot = storage.slots[key] { return slot }
    guard let tree else { return nil }
    let slot = TabStorage.Slot(in: tree)
    storage.slots[key] = slot
    // Only a socket can tell which tab this is, so the page needs one.
    if key.scope == .scene, !hasStarted { tree.enqueue {} }
    if key.scope == .browser, hasStarted { listenToBrowser() }
    return slot
  }

  func value<Value: Codable>(for key: StorageKey, default initial: Value) -> Value {
    guard saver.scheduler.isCurrent else { return initial }
    let (slot, stored) = (slot(for: key), storage[key])
    _ = slot?.signal.value
    slot?.basis = .init(stored: stored)
    if let decoded = slot?.decoded, decoded.stamp == stored?.stamp {
      guard stored != nil else { return initial }
      if type(of: decoded.value) == Value.self, let value = decoded.value as? Value { return value }
    }
    var value = initial
    if let saved = stored?.value {
      value = archive.log.decode(saved, over: initial, for: "a stored \(Value.self)") { value in
        // An id that was made up has to be the same at the next page load.
        saver.scheduler.scheduleConfined { [self] in
          if storage[key]?.stamp == stored?.stamp { set(value, for: key, default: initial) }
        }
      }
    }
    slot?.decoded = (value as Any, stored?.stamp)
    return value
  }

  func set<Value: Codable>(_ value: Value, for key: StorageKey, default initial: Value) {
    guard saver.scheduler.isCurrent else {
      return saver.scheduler.scheduleConfined { [self] in set(value, for: key, default: initial) }
    }
    let (slot, secrets) = (slot(for: key), bridge?.secrets)
    let basis = (slot?.basis ?? .init(stored: storage[key])).stored
    var encoded = try? SavedValue(encoding: value)
    if encoded == nil {
      archive.log.note(
        "\(Value.self) does not encode, so it is not stored. Mend its `encode(to:)`.",
        about: "encode \(Value.self)")
    }
    if let secrets, secrets.isBeingWritten, let encoded {
      let old = try? SavedValue(encoding: self.value(for: key, default: initial))
      slot?.secretPlaces.add(changesFrom: old, to: encoded, secrets: secrets)
    }
    let places = slot?.secretPlaces ?? SecretPlaces()
    encoded = encoded.flatMap { places.removed(from: $0, secrets: secrets) }

    let stamped = StampedValue(value: encoded)
    slot?.decoded = (value as Any, stamped.stamp)
    slot?.signal.value = ()
    guard key.scope == .scene else {
      slot?.basis = .init(stored: stamped)
      let old = basis?.value ?? (try? SavedValue(encoding: initial))
      return storage.browser.set(
        stamped, for: key.name, over: (old, basis?.stamp), by: ObjectIdentifier(self))
    }
    storage.scene[key.name] = stamped
    storage.changedScene.insert(key.name)
    noteChange()
    // The visitor may be on the way to the page that will ask for it.
    saver.scheduler.scheduleConfined(saveIfDue)
  }

  /// Catches up with what has changed since first paint, and follows other tabs from here on.
  func startStorage() {
    if storage.slots.keys.contains(where: { $0.scope == .browser }) { listenToBrowser() }
    for (key, slot) in storage.slots where slot.decoded?.stamp != storage[key]?.stamp {
      tree?.enqueue(slot.noteChange)
    }
  }

  private func listenToBrowser() {
    let (tab, scheduler) = (Confined(self), saver.scheduler)
    storage.browser.listen(ObjectIdentifier(self)) { name in
      scheduler.schedule {
        tab.value.storage.slots[StorageKey(scope: .browser, name: name)]?.noteChange()
      }
    }
  }
}
