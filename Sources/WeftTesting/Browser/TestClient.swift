/// Plays the browser client's side of the protocol, on a page in memory.
final class TestClient {
  let dom = MemoryDOM()
  let fields = FieldStates()
  /// What the frames have changed since this was last emptied.
  var patches: [Patch] = []
  /// The most bytes that the server takes in one message, which first paint gives as `data-limit`.
  var messageLimit = Int.max
  var focused: HTMLNode?
  /// Whether the focused field has an edit that no `change` event has reported yet.
  var hasUncommittedEdit = false

  private(set) lazy var navigation = TestNavigation(client: self)
  private(set) lazy var transfers = TestTransfers(client: self)
  private(set) lazy var elements = TestElements(client: self)
  private(set) lazy var scripts = TestScripts(client: self)
  private(set) lazy var features: [any TestFeature] = [
    navigation, transfers, elements, scripts, TestForms(client: self),
  ]

  private let link: TestLink
  private var (lastEvent, lastFrame, acknowledgedFrame) = (0, 0, 0)
  private var unacknowledgedSize = 0
  private var (epoch, attempts) = (0, 0)
  private var isAwaitingEpoch = false
  /// Whether the session goes on, but no longer has the frames that the page missed.
  private var hasGap = false
  /// True from a cut until the server has answered a hello.
  var isOffline = false
  private(set) var outbox = TestOutbox()
  /// The fields that may show something other than the server's value.
  var stale: [HTMLNode] = []
  var history = VisitorHistory()
  /// The last rebuild, for as long as it has edits to place.
  private var rebuild: TestRebuild?

  init(link: TestLink) {
    self.link = link
  }

  func post(
    _ name: String, values: [String], to id: Int, editing field: HTMLNode? = nil, pace: Pace? = nil
  ) {
    send(outbox.add(.init(name: name, values: values, listener: id, field: field), pace: pace))
  }

  /// Lets time pass for paced events, and sends those that are due.
  func advance(by duration: Duration) {
    outbox.now += duration
    send(outbox.takeDue())
  }

  private func send(_ events: [TestOutbox.Event]) {
    for event in events {
      guard !isAwaitingEpoch, !isOffline else {
        if !refusesIfGuarded(event) { outbox.unsent.append(event) }
        continue
      }
      lastEvent += 1
      (acknowledgedFrame, unacknowledgedSize) = (lastFrame, 0)
      outbox.noteSent(event, number: lastEvent)
      if let field = event.field {
        history.lastEdits[field] = (lastEvent, event.values)
      } else if event.listener != 0 {
        history.lastAction = lastEvent
      }
      let message = ClientMessage.Event(
        number: lastEvent, acknowledgedFrame: lastFrame, node: event.listener, name: event.name,
        values: event.values)
      link.put(message.bytes, .events)
    }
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
    hello.lastEvent = lastEvent
    hello.doubtfulEvents = outbox.doubtfulCount
    return hello
  }

  private func resume(after started: Int, isWhole: Bool) {
    let missed = outbox.takeSent(after: started) + outbox.unsent
    (lastEvent, outbox.unsent) = (started, [])
    (isOffline, isAwaitingEpoch, hasGap) = (false, false, !isWhole)
    send(missed.filter { !refusesIfGuarded($0) })
    if hasGap { resync() }
  }

  private func resync() {
    isAwaitingEpoch = true
    attempts += 1
    link.put(Array(#"["resync"]"#.utf8), .events)
  }

  private func refusesIfGuarded(_ event: TestOutbox.Event) -> Bool {
    guard ActionGuard.covers(event.name),
      dom.nodes[event.listener]?.attribute(ActionGuard.attribute) != nil
    else { return false }
    patches.append(.notice("That was not sent, as you were offline. Please try again."))
    return true
  }

  func reportLoss() {
    let notice = Patch.notice("Your last action may not have been saved.")
    if patches.last != notice { patches.append(notice) }
  }

  func hasUnseenEdit(_ field: HTMLNode) -> Bool {
    let group = field.group
    return outbox.outstanding.contains { event in group.contains { $0 === event.field } }
  }

  /// Holds the events after `lastRun` again, as if they had never been sent.
  private func takeBack(after lastRun: Int) {
    let unrun = outbox.takeSent(after: lastRun)
    for event in unrun {
      if let field = event.field { history.lastEdits[field] = nil } else { history.lastAction = 0 }
    }
    outbox.unsent = unrun.filter { !refusesIfGuarded($0) } + outbox.unsent
  }

  /// Applies an epoch's first frame. Events that never ran carry over to the same page.
  private func startEpoch(
    _ number: Int, _ start: EpochStart, with frame: Frame, point: RestorePoint?
  ) throws {
    let hasEndedCleanly = (point?.end ?? .unknown) != .unknown
    if let point, hasEndedCleanly { takeBack(after: point.savedEvent) }
    outbox.holdDelayed()
    // After a gap the state is the same, as it is after a restore.
    rebuild =
      start == .adopt
      ? nil : TestRebuild(client: self, start: hasGap ? .restored : start, point: point)
    // The old fields keep what they show, for the rebuild to read.
    if rebuild != nil { stale = [] }
    let (old, nodes) = (outbox, dom.nodes)
    var isLoss = !hasGap && !hasEndedCleanly && old.doubtfulCount > 0
    (epoch, lastEvent, acknowledgedFrame, outbox) = (number, 0, 0, TestOutbox())
    (isAwaitingEpoch, isOffline, hasGap) = (false, false, false)
    try apply(frame)
    rebuild?.finish()

    for var event in old.unsent {
      if let rebuild, event.listener != 0 {
        guard let id = nodes[event.listener].flatMap(rebuild.heir).flatMap(dom.id) else {
          // An edit is not lost, because a rebuild sends the values of fields again.
          isLoss = isLoss || event.field == nil
          continue
        }
        (event.listener, event.field) = (id, event.field.flatMap(rebuild.heir))
      }
      send([event])
    }
    if isLoss { reportLoss() }
    rebuild?.resendFields()
  }

  func receive(_ bytes: [UInt8]) throws {
    let frame: Frame
    switch try ServerMessage(parsing: bytes) {
    case .resume(let lastEvent, let isWhole): return resume(after: lastEvent, isWhole: isWhole)
    case .frame(let parsed): frame = parsed
    }
    if case .epoch(let number, let start) = frame.operations.first {
      lastFrame = frame.number
      try startEpoch(number, start, with: frame, point: frame.restorePoint)
    } else {
      guard !isAwaitingEpoch else { return }
      guard frame.number == lastFrame + 1 else { return resync() }
      lastFrame = frame.number
      try apply(frame)
      rebuild?.placeRemainingEdits()
    }
    if rebuild?.isWaiting == false { rebuild = nil }
    unacknowledgedSize += bytes.count
    for feature in features { try feature.frameApplied(frame) }
    for case .command(let id, let name, let arguments) in frame.operations {
      if name == ActionGuard.refusal { patches += arguments.map(Patch.notice) }
      for feature in features { try feature.run(name, arguments: arguments, on: dom.node(id)) }
    }
    if lastFrame - acknowledgedFrame >= 16 || unacknowledgedSize >= 4096 {
      (acknowledgedFrame, unacknowledgedSize) = (lastFrame, 0)
      link.put(Array("[\(lastFrame)]".utf8), .events)
    }
  }

  func apply(_ frame: Frame) throws {
    for operation in frame.operations {
      if let patch = try dom.applyAndDescribe(operation) { patches.append(patch) }
      switch operation {
      case .attribute(let id, let name, _):
        let node = try dom.node(id)
        let state = node.isTickable ? "checked" : node.name == "option" ? "selected" : "value"
        if name == state { stale.append(node.lineage.first { $0.name == "select" } ?? node) }
      case .text(let id, _):
        if let parent = try dom.node(id).parent, parent.name == "textarea" { stale.append(parent) }
      case .mount:
        let added = dom.lastMount.nodes.flatMap(\.withDescendants)
        if let field = added.first(where: { $0.attribute("autofocus") != nil }), !field.isHidden {
          (focused, hasUncommittedEdit) = (field, false)
        }
      default:
        break
      }
    }
    outbox.acknowledge(upTo: frame.acknowledgedEvent, in: dom)
    restoreFields()
  }

  /// Makes stale fields show the server's value, if it has seen every edit of theirs.
  func restoreFields() {
    stale.removeAll { field in
      let isDraft =
        field === focused && hasUncommittedEdit
        && field.triggers.filter(\.isEdit).map(\.name) == ["change"]
      if isDraft || hasUnseenEdit(field) { return false }
      if field.name != "input" || field.isTickable || field.attribute("value") != nil {
        for node in field.group + field.options { fields.revert(node) }
      }
      return true
    }
  }
}
