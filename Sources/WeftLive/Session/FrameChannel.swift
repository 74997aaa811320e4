import WeftCore
import WeftHTML

/// The sending half of a session: it numbers frames and keeps them until they are acknowledged.
final class FrameChannel {
  /// With this many frames unacknowledged, changes wait and coalesce. Clients acknowledge every 16.
  private static let window = 64
  /// The same for their size. Clients acknowledge every 4,096 characters.
  private static let windowBytes = 512 << 10

  let renderer: PatchRenderer
  let head = DocumentHead()
  let bridge = BrowserBridge()
  let tap: (any SessionObserver)?
  var assetVersions: AssetVersions?
  /// While there is none, operations wait for the next frame.
  var link: (any SessionLink)?
  /// The last event whose handlers have started. The next frame acknowledges it.
  var lastEvent = 0
  private(set) var epoch = 0
  /// The least number that the next epoch may have.
  var nextEpoch = 1
  /// What the next epoch's first frame says of the state that it was restored from.
  var restorePoint: RestorePoint?
  private(set) var retained = RetainedFrames()

  private var lastFrame = 0
  private var acknowledgedFrame = 0
  private var acknowledgedEvent = 0
  /// By node, the frame that changed its guarded value, until the client has seen that frame.
  private var unseenGuards: [Int: Int] = [:]
  private var sentModuleCount = 0
  private var sentTitle: String?
  private var sentHead: String?

  init(renderer: PatchRenderer, tap: (any SessionObserver)?) {
    self.renderer = renderer
    self.tap = tap
    renderer.bridge = bridge
  }

  /// Whether changes should wait, because the client is away or behind.
  var isBlocked: Bool {
    (link == nil && epoch > 0) || lastFrame - acknowledgedFrame >= Self.window
      || retained.byteCount >= Self.windowBytes
  }

  func startEpoch(_ start: EpochStart) {
    epoch = max(epoch + 1, nextEpoch)
    (retained, unseenGuards) = (RetainedFrames(), [:])
    (lastFrame, acknowledgedFrame, lastEvent, acknowledgedEvent) = (0, 0, 0, 0)
    (sentTitle, sentHead) = start == .adopt ? (head.title, head.markup) : (nil, nil)
    (head.isChanged, sentModuleCount) = (true, 0)
    renderer.startEpoch(epoch, start, from: restorePoint.take())
  }

  /// The first frame that the client may have, after which no node came, moved or went. Nil if
  /// there is none, or if the client has nothing to miss.
  var steadyFrame: Int? {
    guard lastFrame > acknowledgedFrame || !renderer.operations.bytes.isEmpty,
      !Self.mayReshape(frame(of: renderer.operations))
    else { return nil }
    var number = lastFrame
    while let frame = retained.frames(after: number - 1)?.first, !Self.mayReshape(frame) {
      number -= 1
    }
    return number
  }

  /// Looks for how such operations begin, which spares a parse. A text that fools it is harmless.
  private static func mayReshape(_ frame: [UInt8]) -> Bool {
    [Opcode.mount, .move, .remove, .epoch].contains { opcode in
      frame.firstRange(of: Array(",[\(opcode.rawValue),".utf8)) != nil
    }
  }

  func acknowledge(frame: Int) throws(ProtocolViolation) {
    guard (acknowledgedFrame...lastFrame).contains(frame) else { throw .outOfOrder }
    acknowledgedFrame = frame
    retained.forget(through: frame)
    if !unseenGuards.isEmpty { unseenGuards = unseenGuards.filter { $0.value > frame } }
  }

  /// Whether the value that `node` guards has changed since the client's last frame.
  func hasUnseenGuard(on node: Int) -> Bool {
    unseenGuards[node] != nil || renderer.changedGuards.contains(node)
  }

  /// Tells the client that its epoch goes on after `event`, and whether the frames that it missed
  /// will follow. If not, it asks for a rebuild once it has sent its events.
  func sendResumption(after event: Int, isWhole: Bool) {
    link?.send(frame: Array(#"["resume",\#(event),\#(isWhole)]"#.utf8))
  }

  /// Sends what has piled up as one frame, if anything has.
  ///
  /// `adopted` is the tree when this frame tells the client to adopt it from first paint. A log has
  /// no HTML to start from, so it gets the frame that would have built that tree instead.
  func send(adopted: Tree? = nil) {
    guard let link else { return }
    let servedHead = head.isChanged ? writeHead() : nil
    writeModules(from: sentModuleCount, to: renderer)
    sentModuleCount = bridge.modules.count
    // An epoch's first frame is only the page, so that a log can put another in its place.
    if lastFrame > 0 { writeCommands() }
    guard !renderer.operations.bytes.isEmpty || lastEvent != acknowledgedEvent else { return }
    lastFrame += 1
    acknowledgedEvent = lastEvent
    let frame = frame(of: renderer.operations)
    renderer.operations = JSONWriter()
    for node in renderer.changedGuards { unseenGuards[node] = lastFrame }
    renderer.changedGuards = []
    retained.append(frame)
    link.send(frame: frame)
    tap?.note(frame: adopted.map(fullFrame) ?? logged(frame, servedHead: servedHead))
  }

  private func frame(of operations: JSONWriter) -> [UInt8] {
    var frame = JSONWriter()
    frame.array { json in
      json.write(lastFrame)
      json.write(lastEvent)
      json.write(contentsOf: operations)
    }
    return frame.bytes
  }

  private func fullFrame(of tree: Tree) -> [UInt8] {
    let renderer = PatchRenderer()
    renderer.startEpoch(epoch, .rebuildUnchanged)
    let content = tree.content
    if !content.ids.isEmpty { _ = renderer.mount(content, at: Position(parent: 0, previous: nil)) }
    renderer.write(.title) { $0.write(head.title) }
    renderer.write(.head) { $0.write(head.markup) }
    writeModules(from: 0, to: renderer)
    return frame(of: renderer.operations)
  }

  private func writeModules(from index: Int, to renderer: PatchRenderer) {
    for module in bridge.modules[index...] { renderer.write(.load) { $0.write(module) } }
  }

  private func writeCommands() {
    for command in bridge.takeCommands() {
      guard let node = command.target() else { continue }
      renderer.write(.command) { json in
        json.write(node)
        for text in [command.name] + command.arguments { json.write(text) }
      }
    }
  }

  /// Returns the markup that it wrote, if any.
  private func writeHead() -> String? {
    head.isChanged = false
    let (title, markup) = (head.title, head.markup)
    if title != sentTitle { renderer.write(.title) { $0.write(title) } }
    defer { (sentTitle, sentHead) = (title, markup) }
    if markup == sentHead { return nil }
    let served = assetVersions.map {
      $0.applied(to: head.islandNumber == nil ? $0.appStylesheets + markup : markup)
    }
    renderer.write(.head) { $0.write(served ?? markup) }
    return served ?? markup
  }

  /// A log gets the head as the views made it, so that it still replays when a file has changed.
  private func logged(_ frame: [UInt8], servedHead: String?) -> [UInt8] {
    guard let servedHead else { return frame }
    func operation(_ markup: String) -> [UInt8] {
      var json = JSONWriter()
      json.operation(.head) { $0.write(markup) }
      return json.bytes
    }
    return frame.replacing(operation(servedHead), with: operation(head.markup))
  }
}
