/// The ``SceneStorage`` and ``AppStorage`` values of one tab, as its views read and write them.
final class TabStorage {
  struct Key: Hashable {
    enum Scope { case scene, browser }

    let scope: Scope
    let name: String
  }

  /// One key as the tab's views use it.
  final class Slot {
    /// Views that read the value depend on this.
    fileprivate let signal: TrackedValue<Void>
    /// What the tab last read or wrote, and what that is stored as.
    fileprivate var last: (value: Any, stored: SavedValue?)?
    /// Whether a write builds on `last`, which it does until the tab hears of a change.
    fileprivate var isCurrent = false
    fileprivate var secretPlaces = SecretPlaces()

    fileprivate init(in tree: Tree) {
      signal = TrackedValue((), in: tree)
    }

    fileprivate func noteChange() {
      isCurrent = false
      signal.value = ()
    }
  }

  private static let scenePrefix = "scene:"

  var browser: Record
  /// The page, from its first render on. Its secrets outlast it, for handlers that run on.
  var bridge: BrowserBridge?
  private let saver: Saver
  /// Is called when a scene value has changed. It is nil unless the tab is live.
  private var onSceneChange: (() -> Void)?
  private var slots: [Key: Slot] = [:]
  private var scene: [String: SavedValue] = [:]
  private var changedScene: Set<String> = []

  init(browser: Record, saver: Saver) {
    self.browser = browser
    self.saver = saver
  }

  /// Catches up with what has changed since first paint, and follows other tabs from here on.
  func start(onSceneChange: @escaping () -> Void) {
    self.onSceneChange = onSceneChange
    if slots.keys.contains(where: { $0.scope == .browser }) { listenToBrowser() }
    for (key, slot) in slots where slot.last?.stored != stored(key) {
      bridge?.tree?.enqueue(slot.noteChange)
    }
  }

  func end() {
    browser.removeListener(self)
    onSceneChange = nil
    slots = [:]
  }

  // MARK: The scene in a tab's record

  func takeScene(from values: [String: SavedValue]) {
    for (name, value) in values where name.hasPrefix(Self.scenePrefix) {
      scene[String(name.trimmingPrefix(Self.scenePrefix))] = value
    }
  }

  /// Has every scene value written again. Returns whether there are any.
  @discardableResult
  func markSceneChanged() -> Bool {
    changedScene.formUnion(scene.keys)
    return !scene.isEmpty
  }

  func takeSceneChanges() -> [(String, SavedValue?)] {
    exchange(&changedScene, with: []).map { (Self.scenePrefix + $0, scene[$0]) }
  }

  // MARK: Values

  /// Returns nil once the page has closed.
  func slot(for key: Key) -> Slot? {
    if let slot = slots[key] { return slot }
    guard let tree = bridge?.tree else { return nil }
    let slot = Slot(in: tree)
    slots[key] = slot
    // Only a socket can tell which tab this is, so a page with a scene value needs one.
    if key.scope == .scene, onSceneChange == nil { tree.enqueue {} }
    if key.scope == .browser, onSceneChange != nil { listenToBrowser() }
    return slot
  }

  func value<Value: Codable>(for key: Key, default initial: Value) -> Value {
    guard saver.scheduler.isCurrent else { return initial }
    let slot = slot(for: key)
    let saved = stored(key)
    _ = slot?.signal.value
    slot?.isCurrent = true
    if let last = slot?.last, last.stored == saved, type(of: last.value) == Value.self,
      let value = last.value as? Value
    {
      return value
    }
    guard let saved else {
      // Views may have different defaults for one key, so none is kept.
      slot?.last = ((), nil)
      return initial
    }
    let value = saver.archive.store.decode(saved, over: initial, for: "a stored \(Value.self)")
    slot?.last = (value as Any, saved)
    return value
  }

  func set<Value: Codable>(_ value: Value, for key: Key, default initial: Value) {
    guard saver.scheduler.isCurrent else {
      return saver.scheduler.scheduleConfined { [self] in set(value, for: key, default: initial) }
    }
    let slot = slot(for: key)
    let old = slot?.isCurrent == true ? slot?.last?.stored : stored(key)
    var encoded = encode(value)
    if let secrets = bridge?.secrets, let whole = encoded {
      var places = slot?.secretPlaces ?? SecretPlaces()
      if secrets.isBeingWritten {
        let before = encode(self.value(for: key, default: initial))
        places.add(changesFrom: before, to: whole, secrets: secrets)
      }
      slot?.secretPlaces = places
      encoded = places.removed(from: whole, secrets: secrets)
    }
    slot?.last = (value as Any, encoded)
    slot?.isCurrent = true
    slot?.signal.value = ()

    switch key.scope {
    case .browser:
      let base = old == nil ? encode(initial) : nil
      browser.write(encoded, for: key.name, over: old, initial: base, by: self)
    case .scene:
      scene[key.name] = encoded
      changedScene.insert(key.name)
      onSceneChange?()
    }
  }

  private func stored(_ key: Key) -> SavedValue? {
    key.scope == .scene ? scene[key.name] : browser[key.name]
  }

  private func encode<Value: Encodable>(_ value: Value) -> SavedValue? {
    do { return try SavedValue(encoding: value) } catch {
      let message = "\(Value.self) does not encode, so it is not stored. Mend its `encode(to:)`."
      saver.archive.store.report(SavingProblem(message))
      return nil
    }
  }

  private func listenToBrowser() {
    browser.removeListener(self)
    browser.addListener(self) { [storage = Confined(self), scheduler = saver.scheduler] event in
      guard case .changed(let name) = event else { return }
      scheduler.schedule { storage.value.slots[Key(scope: .browser, name: name)]?.noteChange() }
    }
  }
}
