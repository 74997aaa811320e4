/// The sending half of a session: it numbers frames and keeps them until they are acknowledged.
final class FrameChannel {
  /// With this many frames unacknowledged, changes wait and coalesce. Clients acknowledge every 16.
  private static let window = 64
  /// The same goes for their size. Clients acknowledge every 4,096 characters.
  private static let windowBytes = 512 << 10

  let renderer: PatchRenderer
  let head = DocumentHead()
  let bridge = BrowserBridge()
  let tap: (any SessionObserver)?
  var assetVersions: AssetVersions?
  var pageKey: (ViewSite) -> String = { _ in "" }
  /// While there is no link, operations wait for the next frame.
  var link: (any SessionLink)?
  /// The last event whose handlers have started. The next frame acknowledges it.
  var lastEvent = 0
  private(set) var epoch = 0
  /// The least number that the next epoch may have.
  var nextEpoch = 1
  private(set) var retained = RetainedFrames()

  private(set) var lastFrame = 0
  /// The last frame that mounted, moved or removed a node.
  private var lastReshapingFrame = 0
  private var acknowledgedFrame = 0
  private var acknowledgedEvent = 0
  /// The changes that bear on the client's events, until it has seen their frames.
  private var unseen: [(frame: Int, changes: PatchRenderer.Changes)] = []
  private var sentModuleCount = 0
  private var sentTitle: String?
  private var sentHead: String?

  init(renderer: PatchRenderer, tap: (any SessionObserver)?) {
    self.renderer = renderer
    self.tap = tap
    renderer.bridge = bridge
    renderer.isLogged = tap != nil
  }

  /// Whether changes should wait, because the client is away or behind.
  var isBlocked: Bool {
    (link == nil && epoch > 0) || lastFrame - acknowledgedFrame >= Self.window
      || retained.byteCount >= Self.windowBytes
  }

  /// The frame after which no node came, moved or went. It is nil if such a change has yet to be
  /// sent, and if the client has nothing to miss.
  var steadyFrame: Int? {
    let mayBeBehind = lastFrame > acknowledgedFrame || !renderer.draft.operations.bytes.isEmpty
    return mayBeBehind && !renderer.draft.reshapes ? lastReshapingFrame : nil
  }

  /// Starts the numbering afresh, and sends the frame that gives the client `tree`.
  /// `withheld` has the values that first paint has left out.
  func startEpoch(
    _ start: EpochStart, showing tree: Tree, from point: RestorePoint?,
    withheld: [FirstPaint.Secret]
  ) {
    epoch = max(epoch + 1, nextEpoch)
    retained = RetainedFrames()
    unseen = []
    lastFrame = 0
    acknowledgedFrame = 0
    lastEvent = 0
    acknowledgedEvent = 0
    sentTitle = start == .adopt ? head.title : nil
    sentHead = start == .adopt ? head.markup : nil
    sentModuleCount = 0
    head.isChanged = true
    renderer.startEpoch(epoch, start)
    if start == .adopt {
      renderer.draft.keyed = tree.content.subtrees.flatMap(\.withKeys)
      for (node, change) in withheld { renderer.update(node, with: change) }
    } else {
      tree.startEpoch()
    }
    send(adopted: start == .adopt ? tree : nil, restoredAt: point)
  }

  func acknowledge(frame: Int) throws(ProtocolViolation) {
    guard (acknowledgedFrame...lastFrame).contains(frame) else { throw .outOfOrder }
    acknowledgedFrame = frame
    retained.forget(through: frame)
    if unseen.first?.frame ?? .max <= frame { unseen = unseen.filter { $0.frame > frame } }
  }

  /// Whether the value that `node` guards has changed since the client's last frame.
  func hasUnseenGuard(on node: Int) -> Bool {
    unseen.contains { $0.changes.guards.contains(node) }
  }

  /// Whether `node` has come to edit something else since the client's last frame.
  func hasUnseenBinding(on node: Int) -> Bool {
    unseen.contains { $0.changes.bindings.contains(node) }
  }

  var hasUnseenChanges: Bool { !unseen.isEmpty }

  /// The nodes that others than the client's events have changed since its last frame.
  var unseenChangesByOthers: [Int] { unseen.flatMap(\.changes.byOthers) }

  /// Tells the client that its epoch goes on after `event`, and whether the frames that it missed
  /// will follow. If not, it asks for a rebuild once it has sent its events.
  func sendResumption(after event: Int, isWhole: Bool) {
    link?.send(frame: Array(#"["resume",\#(event),\#(isWhole)]"#.utf8))
  }

  /// Sends what has piled up as one frame, if anything has.
  ///
  /// `adopted` is the tree when this frame tells the client to adopt it from first paint. A log has
  /// no HTML to start from, so it gets the frame that would have built that tree instead.
  func send(adopted: Tree? = nil, restoredAt point: RestorePoint? = nil) {
    guard let link else { return }
    let newHead = head.isChanged ? takeHeadChanges() : nil
    var requests = JSONWriter()
    writeModules(from: sentModuleCount, to: &requests)
    sentModuleCount = bridge.modules.count
    // An epoch's first frame is only the page, so that a log can put another in its place.
    var unlogged = JSONWriter()
    if lastFrame > 0 { writeCommands(to: &requests, unlogged: &unlogged) }
    let hasChanges = !renderer.draft.operations.bytes.isEmpty || newHead != nil
    guard hasChanges || !requests.bytes.isEmpty || lastEvent != acknowledgedEvent else { return }

    let draft = exchange(&renderer.draft, with: PatchRenderer.Draft())
    lastFrame += 1
    acknowledgedEvent = lastEvent
    if draft.reshapes { lastReshapingFrame = lastFrame }
    if let changes = draft.changes { unseen.append((lastFrame, changes)) }
    let sent = frame(draft.operations, head: newHead.map(served)) { json in
      json.write(contentsOf: unlogged)
      json.write(contentsOf: requests)
      for subtree in draft.keyed { json.writeKey(of: subtree, pageKey: pageKey) }
      guard let point else { return }
      json.operation(.restored) { json in
        json.write(point.savedEvent)
        json.write(point.end.rawValue)
      }
    }
    retained.append(sent)
    link.send(frame: sent)
    // A log gets the head as the views made it, so that it still replays when a file has changed.
    tap?.note(
      frame: adopted.map(fullFrame)
        ?? frame(draft.loggedOperations, head: newHead) { $0.write(contentsOf: requests) },
      sentByteCount: sent.count)
  }

  private func frame(_ operations: JSONWriter, head: String?, rest: (inout JSONWriter) -> Void)
    -> [UInt8]
  {
    var frame = JSONWriter()
    frame.array { json in
      json.write(lastFrame)
      json.write(lastEvent)
      json.write(contentsOf: operations)
      if let head { json.operation(.head) { $0.write(head) } }
      rest(&json)
    }
    return frame.bytes
  }

  /// Returns the frame that would build `tree` from nothing.
  func fullFrame(of tree: Tree) -> [UInt8] {
    let renderer = PatchRenderer()
    renderer.startEpoch(epoch, .rebuildUnchanged)
    let content = tree.content
    if !content.ids.isEmpty { _ = renderer.mount(content, at: Position(parent: 0, previous: nil)) }
    renderer.write(.title) { $0.write(head.title) }
    return frame(renderer.draft.operations, head: head.markup) { writeModules(from: 0, to: &$0) }
  }

  private func writeModules(from index: Int, to json: inout JSONWriter) {
    for module in bridge.modules[index...] { json.operation(.load) { $0.write(module) } }
  }

  private func writeCommands(to logged: inout JSONWriter, unlogged: inout JSONWriter) {
    for command in bridge.takeCommands() {
      guard let node = command.target() else { continue }
      func write(_ json: inout JSONWriter) {
        json.write(node)
        for text in [command.name] + command.arguments { json.write(text) }
      }
      if command.isLogged {
        logged.operation(.command, write)
      } else {
        unlogged.operation(.command, write)
      }
      if command.name == PageFields.rebindCommand {
        renderer.draft.ownChanges.bindings.insert(node)
      }
    }
  }

  /// Writes the title if the client lacks it, and returns the head's markup if it lacks that.
  private func takeHeadChanges() -> String? {
    head.isChanged = false
    let title = head.title
    let markup = head.markup
    if exchange(&sentTitle, with: title) != title { renderer.write(.title) { $0.write(title) } }
    return exchange(&sentHead, with: markup) == markup ? nil : markup
  }

  /// Adds the app's stylesheets and the versions of its files to the head that the views made.
  private func served(head markup: String) -> String {
    guard let versions = assetVersions else { return markup }
    let stylesheets = head.islandNumber == nil ? versions.appStylesheets : ""
    return versions.applied(to: stylesheets + markup)
  }
}

/// The frames that the client has not acknowledged, to send again if its socket drops.
struct RetainedFrames {
  private static let countLimit = 256
  private static let byteLimit = 1 << 20

  private(set) var byteCount = 0
  private var frames: [[UInt8]] = []
  /// The number of the frame before the oldest one here.
  private var base = 0

  /// Keeps the next frame. Past the limits, the oldest go.
  mutating func append(_ frame: [UInt8]) {
    frames.append(frame)
    byteCount += frame.count
    while frames.count > Self.countLimit || byteCount > Self.byteLimit { forget(through: base + 1) }
  }

  mutating func forget(through number: Int) {
    let count = min(number - base, frames.count)
    guard count > 0 else { return }
    base += count
    for frame in frames.prefix(count) { byteCount -= frame.count }
    // The room that a burst took is given back.
    if frames.capacity > 4 { frames = Array(frames[count...]) } else { frames.removeFirst(count) }
  }

  /// The frames after `number`, unless some of them are gone.
  func frames(after number: Int) -> ArraySlice<[UInt8]>? {
    number < base ? nil : frames.dropFirst(number - base)
  }
}
