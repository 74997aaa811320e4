/// The ``SceneStorage`` and ``AppStorage`` values of one tab, as its views read and write them.
///
/// Other threads may read and write values too. They go to the stored values directly, and use no slot.
final class TabStorage {
  struct Key: Hashable {
    enum Scope { case scene, browser, user }

    let scope: Scope
    let name: String

    /// The key of the values that writes to this one have taken the place of.
    fileprivate var forDisplaced: Key { Key(scope: scope, name: "weft-displaced:\(name)") }
  }

  /// What a view declares for a key.
  struct Declaration<Value: Codable> {
    let key: Key
    let initial: Value
    let migrate: ((SavedValue) -> Value?)?
  }

  /// What a value was read from, which a write has to build on.
  struct Origin {
    fileprivate let stored: SavedValue?
    fileprivate var remainder: Remainder?
  }

  /// One key as the tab's views use it.
  final class Slot: StateStorage {
    /// What an effect that runs again has written, for that effect alone to read.
    var untrackedValue: Any?
    /// Views that read the value depend on this.
    let signal: TrackedValue<Void>
    /// What the tab last read or wrote.
    fileprivate var last: (value: Any, origin: Origin)?
    /// Whether a write builds on `last`, which it does until the tab hears of a change.
    fileprivate var isCurrent = false
    fileprivate var secrets: SecretFilter?
    /// The last write, with its long collections still as the app's values, and all encoded.
    fileprivate var written: (deferred: SavedValue, encoded: SavedValue)?

    fileprivate init(for key: Key, in tree: Tree) {
      let wrapper = key.scope == .scene ? "SceneStorage" : "AppStorage"
      signal = TrackedValue((), in: tree, named: "@\(wrapper)(\(key.name.debugDescription))")
    }

    fileprivate func noteChange() {
      isCurrent = false
      signal.value = ()
    }

    /// Returns the value for a view that is rendering, if the tab has heard of no change since it last
    /// read it. News of one renders the view again.
    func renderedValue<Value>(as type: Value.Type) -> Value? {
      guard isCurrent, signal.isBeingRendered, untrackedValue == nil, let last,
        Swift.type(of: last.value) == type
      else { return nil }
      _ = signal.value
      return last.value as? Value
    }

    /// Encodes a value, and takes over from the last write what has not changed.
    fileprivate func encode(_ value: some Encodable) throws -> SavedValue {
      let deferred = try SavedValue.examining(value, defers: true).encoded
      var encoded = try written?.encoded ?? deferred.expanded()
      if let old = written?.deferred {
        try encoded.apply(SavedValue.array(Difference(from: old, to: deferred).edits).expanded())
      }
      written = (deferred, encoded)
      return encoded
    }
  }

  private static let scenePrefix = "scene:"
  private static let userPrefix = "weft-user:"

  var browser: Record
  /// The page, from its first render on. Its secrets outlast it, for handlers that run on.
  var bridge: BrowserBridge?
  var keeper: TabKeeper?
  private let cookies: CookieSession
  /// The last user who was signed in, and what the names of their values start with.
  private let lastUser = Locked<(name: String, prefix: String)?>(nil)
  private let archive: Archive
  private let scheduler: any Scheduler
  /// Is called when a scene value has changed. It is nil unless the tab is live.
  private var onSceneChange: (() -> Void)?
  private var slots: [Key: Slot] = [:]
  private let scene = Locked<[String: SavedValue]>([:])
  private var changedScene: Set<String> = []

  init(browser: Record, cookies: CookieSession, archive: Archive, scheduler: any Scheduler) {
    self.cookies = cookies
    self.browser = browser
    self.archive = archive
    self.scheduler = scheduler
  }

  /// Catches up with what has changed since first paint, and follows other tabs from here on.
  func start(onSceneChange: @escaping () -> Void) {
    self.onSceneChange = onSceneChange
    if slots.keys.contains(where: { $0.scope != .scene }) { listenToBrowser() }
    for (key, slot) in slots where slot.last?.origin.stored != stored(key) {
      bridge?.tree?.enqueue(slot.noteChange)
    }
  }

  func end() {
    onSceneChange = nil
    slots = [:]
  }

  // MARK: The scene in a tab's record

  func takeScene(from values: [String: SavedValue]) {
    for (name, value) in values where name.hasPrefix(Self.scenePrefix) {
      scene.withLock { $0[String(name.trimmingPrefix(Self.scenePrefix))] = value }
    }
  }

  /// Has every scene value written again. Returns whether there are any.
  @discardableResult
  func markSceneChanged() -> Bool {
    changedScene.formUnion(scene.withLock { $0.keys })
    return !changedScene.isEmpty
  }

  func takeSceneChanges() -> [(String, SavedValue?)] {
    exchange(&changedScene, with: []).map { name in
      (Self.scenePrefix + name, scene.withLock { $0[name] })
    }
  }

  // MARK: In a log

  /// The scene values, under the names that they have in the tab's record.
  var sceneValues: [String: SavedValue] {
    scene.withLock { Dictionary(uniqueKeysWithValues: $0.map { (Self.scenePrefix + $0, $1) }) }
  }

  /// Notes the browser's values that are in use, for a log that starts here.
  func logValuesInUse() {
    slots.keys.forEach(logValue)
  }

  /// A log holds only those of the browser's values that its tab has used.
  private func logValue(of key: Key) {
    guard key.scope != .scene, let journal = (scheduler as? Domain)?.journal else { return }
    let name = browser[nameInBrowser(key)] == nil ? key.name : nameInBrowser(key)
    if let value = browser[name] { journal.note(value, storedAs: name) }
  }

  // MARK: Values

  /// Returns nil once the page has closed, and on other threads.
  func slot(for key: Key) -> Slot? {
    guard scheduler.isCurrent else { return nil }
    if let slot = slots[key] { return slot }
    guard let tree = bridge?.tree else { return nil }
    let slot = Slot(for: key, in: tree)
    slots[key] = slot
    logValue(of: key)
    // Only a socket can tell which tab this is, so a page with a scene value needs one.
    if key.scope == .scene, onSceneChange == nil { tree.enqueue {} }
    if key.scope != .scene, onSceneChange != nil { listenToBrowser() }
    return slot
  }

  func read<Value>(_ declared: Declaration<Value>) -> (value: Value, origin: Origin) {
    let slot = slot(for: declared.key)
    let saved = stored(declared.key)
    _ = slot?.signal.value
    if let own = slot?.untrackedValue, let value = own as? Value {
      return (value, Origin(stored: saved))
    }
    slot?.isCurrent = true
    if let last = slot?.last, last.origin.stored == saved, type(of: last.value) == Value.self,
      let value = last.value as? Value
    {
      return (value, last.origin)
    }
    let found = decode(saved, as: declared)
    // Views may have different defaults for one key, so none is kept.
    slot?.last = (saved == nil ? () : found.value as Any, found.origin)
    return found
  }

  /// Stores a value that was made from the one with `origin`, or else from what the tab last saw.
  func write<Value>(_ value: Value, as declared: Declaration<Value>, over origin: Origin? = nil) {
    let key = declared.key
    let slot = slot(for: key)
    if let slot, keeper?.willSetStored(slot) == false {
      slot.untrackedValue = value
      return
    }
    guard var encoded = encode(value, in: slot) else { return }
    let seen = slot?.last.flatMap { slot?.isCurrent == true && $0.value is Value ? $0.origin : nil }
    let origin = origin ?? seen ?? read(declared).origin
    if let slot, let secrets = bridge?.secrets {
      var filter =
        slot.secrets ?? SecretFilter(harmless: origin.stored ?? encode(declared.initial) ?? .null)
      if let stored = origin.stored { filter.harmless = stored }
      if secrets.edit != nil {
        filter.noteEdit(from: encode(read(declared).value), to: encoded, secrets: secrets)
      }
      encoded = filter.filter(encoded, secrets: secrets)
      slot.secrets = filter
    }
    guard hasRoom(for: encoded, key: key) else { return refuseWrite(to: key) }
    var next = Origin(stored: encoded)
    if let remainder = origin.remainder {
      let before = displaced(by: key)
      var after = before
      encoded = remainder.carried(into: encoded, displacing: &after)
      if after != before, let values = encode(after) {
        put(values, for: key.forDisplaced, over: stored(key.forDisplaced), initial: .array([]))
      }
      next = decode(encoded, as: declared).origin
    }
    slot?.last = (value as Any, next)
    slot?.isCurrent = true
    slot?.signal.value = ()
    let initial = origin.stored == nil ? encode(declared.initial) : nil
    put(encoded, for: key, over: origin.stored, initial: initial)
  }

  private func hasRoom(for value: SavedValue, key: Key) -> Bool {
    guard key.scope != .scene else { return true }
    let size = value.byteCount
    let name = nameInBrowser(key)
    return browser.byteCount(without: name) + size <= archive.sizeLimits.browser
      || size <= browser[name]?.byteCount ?? 0
  }

  /// Leaves the value as it is, and tells the author and the visitor.
  private func refuseWrite(to key: Key) {
    archive.store.report(
      SavingProblem(
        "A write to @AppStorage(\(key.name.prefix(100).debugDescription)) was refused, since the browser's "
          + "values would take more than \(archive.sizeLimits.browser) bytes. Raise `limits.savedBrowserSize`.",
        kind: "browser size"))
    scheduler.scheduleConfined { [self] in
      slots[key]?.noteChange()
      bridge?.send(RestorePoint.lossCommand, in: "rebuild")
    }
  }

  private func put(_ value: SavedValue, for key: Key, over old: SavedValue?, initial: SavedValue?) {
    let isOnLoop = scheduler.isCurrent
    guard key.scope == .scene else {
      let other = Key(scope: key.scope == .user ? .browser : .user, name: key.name)
      if isOnLoop { slots[other]?.noteChange() }
      // The tab hears of another thread's write as it does of another tab's.
      return browser.write(
        value, for: nameInBrowser(key), over: old, initial: initial ?? old,
        by: isOnLoop ? self : browser)
    }
    scene.withLock { scene in
      let present = scene[key.name] ?? initial
      let merged = present.flatMap {
        SavedValue.merging(value, $0, from: old ?? initial, mayRepeat: false)
      }
      scene[key.name] = merged ?? value
    }
    let save = { [self] in
      changedScene.insert(key.name)
      onSceneChange?()
    }
    guard !isOnLoop else { return keeper?.onceCommitted(save) ?? () }
    scheduler.scheduleConfined { [self] in
      slots[key]?.noteChange()
      save()
    }
  }

  private func stored(_ key: Key) -> SavedValue? {
    if key.scope == .scene { return scene.withLock { $0[key.name] } }
    return browser[nameInBrowser(key)] ?? browser[key.name]
  }

  /// Returns the name that a value is written under. What a page writes after its user has signed
  /// out is still that user's.
  private func nameInBrowser(_ key: Key) -> String {
    guard key.scope == .user, let user = (cookies.currentSignIn ?? cookies.storedSignIn)?.user
    else {
      return key.name
    }
    return lastUser.withLock { last in
      if last?.name != user { last = (user, "\(Self.userPrefix)\(RecordStore.digest(user)):") }
      return (last?.prefix ?? "") + key.name
    }
  }

  private func displaced(by key: Key) -> [DisplacedValue] {
    (try? stored(key.forDisplaced)?.decoded(as: [DisplacedValue].self)) ?? []
  }

  private func decode<Value>(_ saved: SavedValue?, as declared: Declaration<Value>)
    -> (value: Value, origin: Origin)
  {
    guard let saved else { return (declared.initial, Origin(stored: nil)) }
    let reading = Reading(
      saved, over: declared.initial, displaced: displaced(by: declared.key),
      migrate: declared.migrate)
    if reading.remainder?.hasMisfit == true {
      archive.store.report(.storedMisfit(declared.key, type: Value.self))
    }
    return (reading.value, Origin(stored: saved, remainder: reading.remainder))
  }

  private func encode<Value: Encodable>(_ value: Value, in slot: Slot? = nil) -> SavedValue? {
    do { return try slot?.encode(value) ?? SavedValue(encoding: value) } catch {
      let message = "\(Value.self) does not encode, so it is not stored. Mend its `encode(to:)`."
      archive.store.report(SavingProblem(message))
      return nil
    }
  }

  private func listenToBrowser() {
    browser.removeListener(self)
    browser.addListener(self) { [storage = Confined(self), scheduler] event in
      guard case .changed(let name) = event else { return }
      scheduler.schedule {
        for (key, slot) in storage.value.slots where key.scope != .scene {
          if name == key.name || name == storage.value.nameInBrowser(key) { slot.noteChange() }
        }
      }
    }
  }
}

extension SavingProblem {
  fileprivate static func storedMisfit(_ key: TabStorage.Key, type: Any.Type) -> Self {
    let wrapper = key.scope == .scene ? "@SceneStorage" : "@AppStorage"
    return Self(
      "Some of \(wrapper)(\(key.name.prefix(100).debugDescription)) does not fit \(type). It is "
        + "kept, but not shown. Conform a type that has gained a property to SavedDefaults, or give "
        + "the wrapper a `migrating:` function.", kind: "misfit \(wrapper) \(type)")
  }
}
