/// Plays the browser client's side of the protocol, on a page in memory.
final class TestClient {
  let dom = MemoryDOM()
  let fields = FieldStates()
  /// What the frames have changed since this was last emptied.
  var patches: [Patch] = []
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
  private var isAwaitingEpoch = false
  private(set) var outbox = TestOutbox()
  /// The fields that may show something other than the server's value.
  var stale: [HTMLNode] = []

  init(link: TestLink) {
    self.link = link
  }

  func post(
    _ name: String, values: [String], to id: Int, editing field: HTMLNode? = nil, pace: Pace? = nil
  ) {
    guard !isAwaitingEpoch else { return }
    send(outbox.add(.init(name: name, values: values, listener: id, field: field), pace: pace))
  }

  /// Lets time pass for paced events, and sends those that are due.
  func advance(by duration: Duration) {
    outbox.now += duration
    send(outbox.takeDue())
  }

  private func send(_ events: [TestOutbox.Event]) {
    for event in events where !isAwaitingEpoch {
      lastEvent += 1
      acknowledgedFrame = lastFrame
      outbox.noteSent(event, number: lastEvent)
      let message = ClientMessage.Event(
        number: lastEvent, acknowledgedFrame: lastFrame, node: event.listener, name: event.name,
        values: event.values)
      link.put(message.bytes, .events)
    }
  }

  func receive(_ bytes: [UInt8]) throws {
    let frame = try Frame(parsing: bytes)
    if case .epoch = frame.operations.first {
      (lastEvent, acknowledgedFrame, isAwaitingEpoch, outbox) = (0, 0, false, TestOutbox())
    } else if isAwaitingEpoch {
      return
    } else if frame.number != lastFrame + 1 {
      isAwaitingEpoch = true
      return link.put(Array(#"["resync"]"#.utf8), .events)
    }
    lastFrame = frame.number
    try apply(frame)
    for feature in features { try feature.frameApplied(frame) }
    for case .command(let id, let name, let arguments) in frame.operations {
      for feature in features { try feature.run(name, arguments: arguments, on: dom.node(id)) }
    }
    if lastFrame - acknowledgedFrame >= 16 {
      acknowledgedFrame = lastFrame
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
    let edited = outbox.outstanding.compactMap(\.field)
    stale.removeAll { field in
      let group = field.group
      let isDraft =
        field === focused && hasUncommittedEdit
        && field.triggers.filter(\.isEdit).map(\.name) == ["change"]
      if isDraft || group.contains(where: { member in edited.contains { $0 === member } }) {
        return false
      }
      if field.name != "input" || field.isTickable || field.attribute("value") != nil {
        for node in group + field.options { fields.revert(node) }
      }
      return true
    }
  }
}
