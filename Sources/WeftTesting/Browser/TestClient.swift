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
  /// The number of the last event that edited each field, until its handler has ended.
  private var unseenEdits: [ObjectIdentifier: (event: Int, listener: Int)] = [:]
  /// The fields whose value the server has changed, and that do not show it yet.
  private var stale: [HTMLNode] = []

  init(link: TestLink) {
    self.link = link
  }

  func post(_ name: String, values: [String], to id: Int, editing field: HTMLNode? = nil) {
    guard !isAwaitingEpoch else { return }
    lastEvent += 1
    acknowledgedFrame = lastFrame
    if let field { unseenEdits[ObjectIdentifier(field)] = (lastEvent, id) }
    let event = ClientMessage.Event(
      number: lastEvent, acknowledgedFrame: lastFrame, node: id, name: name, values: values)
    link.put(event.bytes, .events)
  }

  func receive(_ bytes: [UInt8]) throws {
    let frame = try Frame(parsing: bytes)
    if case .epoch = frame.operations.first {
      (lastEvent, acknowledgedFrame, isAwaitingEpoch, unseenEdits) = (0, 0, false, [:])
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
        if name == state { stale.append(node) }
      case .text(let id, _):
        if let parent = try dom.node(id).parent, parent.name == "textarea" { stale.append(parent) }
      case .mount:
        let added = dom.lastMount.nodes.flatMap(\.withDescendants)
        if let field = added.first(where: { $0.attribute("autofocus") != nil }) {
          (focused, hasUncommittedEdit) = (field, false)
        }
      default:
        break
      }
    }
    unseenEdits = unseenEdits.filter { _, edit in
      edit.event > frame.acknowledgedEvent
        || dom.nodes[edit.listener]?.isPending == true
    }
    stale.removeAll { node in
      guard !node.lineage.contains(where: { unseenEdits[ObjectIdentifier($0)] != nil }) else {
        return false
      }
      fields.revert(node)
      return true
    }
  }
}
