/// Plays the browser client's side of the protocol, on a page in memory.
///
/// The files in `Tests/Scenarios` hold this client and the real one to the same behaviour.
final class TestClient {
  private enum Connection: Equatable {
    case live
    /// The link is cut, or the server has yet to answer a hello.
    case offline
    /// The client has asked for the whole page. `hasAllArrived` is true if it asked on resuming,
    /// right after it had sent again every event that the server lacked.
    case resyncing(hasAllArrived: Bool)
  }

  let dom = MemoryDOM()
  let fields = FieldStates()
  /// What the frames have changed since this was last emptied.
  var patches: [Patch] = []
  /// The most bytes that the server takes in one message, which first paint gives as `data-limit`.
  var messageLimit = Int.max
  /// The number that stands for the last action once its epoch is over, or -1 if there was none.
  var earlierAction = -1
  var focused: HTMLNode?
  /// The button of the latest submit.
  var submitter: HTMLNode?
  /// What was last sent of each secret field, by its id.
  private(set) var secretTexts: [Int: String] = [:]
  /// Whether the focused field has an edit that no `change` event has reported yet.
  var hasUncommittedEdit = false
  /// The field that the visitor is in the middle of typing in.
  var typingIn: HTMLNode?
  /// The fields that may show something other than the server's value.
  var stale: [HTMLNode] = []
  /// The fields that the visitor has changed, each with what its markup gave it before.
  var valuesBeforeEdit = NodeMap<[String]>()
  /// For a field that a rebuild wrote: its values, and how many epochs left them unanswered.
  var carriedEdits = NodeMap<(values: [String], unanswered: Int)>()
  private(set) var keys = NodeMap<String>()
  private(set) var outbox = TestOutbox()

  private(set) lazy var navigation = TestNavigation(client: self)
  private(set) lazy var transfers = TestTransfers(client: self)
  private(set) lazy var elements = TestElements(client: self)
  private(set) lazy var scripts = TestScripts(client: self)
  private(set) lazy var forms = TestForms(client: self)
  private(set) lazy var controls = TestControls(client: self)
  private(set) lazy var features: [any TestFeature] = [
    navigation, transfers, elements, scripts, forms, controls,
  ]

  private let link: TestLink
  private var connection = Connection.live
  private var epoch = 0
  private var attempts = 0
  private var lastFrame = 0
  private var acknowledgedFrame = 0
  private var unacknowledgedLength = 0
  /// The fields whose last edit was too large to send.
  private(set) var oversized = NodeMap<Bool>()
  /// The last rebuild, for as long as it has edits to place.
  private var rebuild: TestRebuild?

  init(link: TestLink) {
    self.link = link
  }

  /// This is true from a cut until the server has answered a hello.
  var isOffline: Bool {
    get { connection == .offline }
    set { connection = newValue ? .offline : .live }
  }

  /// Makes the next socket's hello. `digest` and `token` are those of first paint.
  func hello(
    token: String, target: String, digest: String = "", script: String, tab: String,
    previousTab: String = ""
  ) -> ClientMessage.Hello {
    attempts = max(attempts, epoch) + 1
    // There is no HTML parser here, so the first epoch has to bring the nodes.
    var hello = ClientMessage.Hello(
      token: token, target: target, isAdopted: epoch > 0, digest: epoch > 0 ? "" : digest,
      script: script, tab: tab)
    hello.previousTab = previousTab
    hello.attempt = attempts
    hello.epoch = epoch
    hello.lastFrame = lastFrame
    hello.lastEvent = outbox.lastNumber
    hello.doubtfulEvents = outbox.doubtfulCount
    return hello
  }

  // MARK: Sending

  /// Sends an event to a node by its id, which is 0 for the page as a whole.
  func post(_ name: String, values: [String], to id: Int) {
    guard let listener = dom.nodes[id] else { return }
    // Like an edit, a report is not an action, so losing one needs no notice.
    let isReport = ["facts", "weft-window", "weft-resize", "weft-focus"].contains(name)
    post(
      TestOutbox.Event(
        name: name, values: values, listener: listener, field: isReport ? listener : nil))
  }

  /// Sends an event, or holds it until it is due and the page is live. Returns false if it is refused.
  @discardableResult
  func post(_ event: TestOutbox.Event, pace: Pace? = nil) -> Bool {
    outbox.add(event, pace: pace).map(send).last ?? true
  }

  /// Lets time pass for paced events, and sends those that are due.
  func advance(by duration: Duration) {
    outbox.now += duration
    for event in outbox.takeDue() { send(event) }
  }

  @discardableResult
  private func send(_ event: TestOutbox.Event) -> Bool {
    guard connection == .live else {
      if event.isGuarded { reportRefusal() } else { outbox.unsent.append(event) }
      return !event.isGuarded
    }
    guard let id = dom.id(of: event.listener) else { return false }
    if event.field?.isSecretField == true { secretTexts[id] = event.values.first }
    // The server has an older value of a field whose text it could not be told, so its form cannot act.
    let mayUseFields =
      Trigger.isCommand(event.name) && event.listener.attribute("type") != "reset"
      && !event.listener.lineage.contains { $0.has("formnovalidate") }
    let hasUnsentText = oversized.nodes.contains { field in
      let scope = field.form ?? dom.body
      return dom.id(of: field) != nil && event.listener.belongs(to: scope)
    }
    let message = ClientMessage.Event(
      number: outbox.lastNumber + 1, acknowledgedFrame: lastFrame, node: id, name: event.name,
      values: event.values
    ).bytes
    let fits = message.count <= messageLimit && !(mayUseFields && hasUnsentText)
    if let field = event.field { oversized[field] = fits ? nil : true }
    guard fits else {
      patches.append(.notice("That is too much text to send."))
      return false
    }
    outbox.noteSent(event)
    transmit(message)
    return true
  }

  /// Sends or holds events that never ran. A guarded one gets no second chance.
  private func sendAgain(_ events: [TestOutbox.Event]) {
    for event in events {
      if event.isGuarded { reportRefusal() } else { send(event) }
    }
  }

  /// Sends a message that names the last frame, and so acknowledges it.
  private func transmit(_ message: [UInt8]) {
    acknowledgedFrame = lastFrame
    unacknowledgedLength = 0
    link.put(message, .events)
  }

  private func resync(hasAllArrived: Bool) {
    connection = .resyncing(hasAllArrived: hasAllArrived)
    attempts += 1
    link.put(Array(#"["resync"]"#.utf8), .events)
  }

  private func reportRefusal() {
    patches.append(.notice("That was not sent, as you were offline. Please try again."))
  }

  static let lossNotice = Patch.notice("Your last action may not have been saved.")

  func reportLoss() {
    if !patches.contains(Self.lossNotice) { patches.append(Self.lossNotice) }
  }

  // MARK: Receiving

  func receive(_ bytes: [UInt8]) throws {
    switch try ServerMessage(parsing: bytes) {
    case .resume(let lastEvent, let isWhole):
      connection = .live
      sendAgain(outbox.takeUnrun(after: lastEvent))
      if !isWhole { resync(hasAllArrived: true) }
    case .frame(let frame):
      try receive(frame, length: String(decoding: bytes, as: UTF8.self).utf16.count)
    }
  }

  private func receive(_ frame: Frame, length: Int) throws {
    if case .epoch(let number, let start) = frame.operations.first {
      lastFrame = frame.number
      acknowledgedFrame = 0
      unacknowledgedLength = length
      try startEpoch(number, start, with: frame)
    } else {
      if case .resyncing = connection { return }
      if navigation.skips(frame) { return }
      guard frame.number <= lastFrame + 1 else { return resync(hasAllArrived: false) }
      lastFrame = frame.number
      unacknowledgedLength += length
      try apply(frame)
      rebuild?.placeRemainingEdits()
    }
    if rebuild?.isWaiting == false { rebuild = nil }
    for feature in features { try feature.frameApplied(frame) }
    for case .command(let id, let name, let arguments) in frame.operations {
      if name == RestorePoint.lossCommand { reportLoss() }
      if name == ActionGuard.refusal { patches += arguments.map(Patch.notice) }
      for feature in features { try feature.run(name, arguments: arguments, on: dom.node(id)) }
    }
    if lastFrame - acknowledgedFrame >= 16 || unacknowledgedLength >= 4096 {
      transmit(Array("[\(lastFrame)]".utf8))
    }
  }

  /// Applies an epoch's first frame, and sends the held events that still mean what they did.
  private func startEpoch(_ number: Int, _ start: EpochStart, with frame: Frame) throws {
    let hasAllArrived = connection == .resyncing(hasAllArrived: true)
    connection = .offline
    if let point = frame.restorePoint, point.end != .unknown {
      sendAgain(outbox.takeBack(after: point.savedEvent))
    }
    rebuild = nil
    if start != .adopt {
      rebuild = TestRebuild(
        client: self, start: start, point: frame.restorePoint, hasAllArrived: hasAllArrived)
      // The old fields keep what they show, for the rebuild to read.
      stale = []
    }
    let held = exchange(&outbox, with: TestOutbox()).held
    // The first epoch stands for the page load, which is the only one to honour `autofocus`.
    try apply(frame, mayFocus: epoch == 0)
    epoch = number
    connection = .live
    if let rebuild { rebuild.finish(sending: held) } else { sendAgain(held) }
  }

  func apply(_ frame: Frame, mayFocus: Bool = true) throws {
    var focusCandidate: HTMLNode?
    for operation in frame.operations {
      if let patch = try dom.applyAndDescribe(operation) { patches.append(patch) }
      switch operation {
      case .attribute(let id, let name, _):
        let node = try dom.node(id)
        let state = node.isTickable ? "checked" : node.name == "option" ? "selected" : "value"
        if name == state { stale.append(node.lineage.first { $0.name == "select" } ?? node) }
      case .text(let id, _), .append(let id, _):
        if let parent = try dom.node(id).parent, parent.name == "textarea" { stale.append(parent) }
      case .mount where focusCandidate == nil:
        let added = dom.lastMount.nodes.flatMap(\.withDescendants)
        focusCandidate = added.first { $0.attribute("autofocus") != nil }
      default:
        break
      }
    }
    for (id, key) in frame.keys { keys[try dom.node(id)] = key }
    outbox.acknowledge(upTo: frame.acknowledgedEvent, in: dom)
    restoreFields()
    // The visitor may be typing elsewhere, and would lose the rest of the word to this field.
    let isTyping = typingIn != nil && typingIn === elements.focused
    if let field = focusCandidate, mayFocus, !isTyping, !field.isHidden {
      moveFocusSilently(to: field)
    }
  }

  /// Makes a field show the server's value at once. Returns whether an edit of it was still held back.
  func revert(_ field: HTMLNode) -> Bool {
    for node in [field] + field.options { fields.revert(node) }
    oversized[field] = nil
    return outbox.dropDelayedEdits(of: field)
  }

  /// Moves the focus as a patch does, with no event.
  func moveFocusSilently(to element: HTMLNode) {
    focused = element
    hasUncommittedEdit = false
  }

  func hasUnseenEdit(_ field: HTMLNode) -> Bool {
    let group = field.group
    return outbox.outstanding.contains { event in group.contains { $0 === event.field } }
  }

  /// Makes stale fields show the server's value, if it has seen every edit of theirs.
  func restoreFields() {
    stale.removeAll { field in
      let isDraft =
        field === focused && hasUncommittedEdit
        && field.triggers.filter(\.isEdit).map(\.name) == ["change"]
      if isDraft || hasUnseenEdit(field) { return false }
      // The server has no opinion on a text that it could not be told, or gives no value for.
      let hasValue = field.name != "input" || field.isTickable || field.attribute("value") != nil
      if hasValue, oversized[field] == nil {
        for node in field.group + field.options { fields.revert(node) }
      }
      return true
    }
  }
}

/// Plays the part of one feature of the browser client, such as navigation or an optional module.
protocol TestFeature: AnyObject {
  /// Offered every command. Ignore those of other features.
  func run(_ command: String, arguments: [String], on node: HTMLNode) throws

  /// Called when a frame's patches are applied, before its commands run.
  func frameApplied(_ frame: Frame) throws

  /// Called as an event passes an element on its way up, whether or not the server listens there.
  func event(_ type: String, reached element: HTMLNode)
}

extension TestFeature {
  func run(_ command: String, arguments: [String], on node: HTMLNode) throws {}
  func frameApplied(_ frame: Frame) throws {}
  func event(_ type: String, reached element: HTMLNode) {}
}
