/// Element commands, dialogs, client actions and transitions on a page under test.
final class TestElements: TestFeature {
  private static let presentation = "data-weft-dialog"

  var clipboard: String?
  /// A log holds the events that the client sent of its own accord, so a replay sends none.
  var isReplaying = false {
    didSet { reportExits() }
  }

  private unowned let client: TestClient
  private let actions = TestActions()
  /// The modal dialogs that are open, the topmost last.
  private var modals: [(dialog: HTMLNode, opener: HTMLNode?)] = []
  /// The dialogs whose dismissal the server has not seen yet.
  private var dismissed: [HTMLNode] = []
  private var hasDialogs = false
  private var isRebuilding = false
  private var exitTickets: [[String]] = []
  /// The filter that the key being pressed matches.
  private var chord: String?

  init(client: TestClient) {
    self.client = client
  }

  /// The element with the focus, unless it has been removed or hidden since.
  var focused: HTMLNode? {
    client.focused.flatMap { client.dom.id(of: $0) == nil || $0.isHidden ? nil : $0 }
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) {
    switch command {
    case "focus": if !node.isHidden, !node.isDisabled { focus(node) }
    case "showModal": open(node)
    case "close": dismiss(node)
    case "copy": copy(arguments.first, from: node)
    case "dismissed":
      dismissed.removeAll { $0 === node }
      followBindings()
    case "awaitExit":
      exitTickets.append(Array(arguments.prefix(1)))
      reportExits()
    default: break
    }
  }

  func frameApplied(_ frame: Frame) {
    for case .load("dialog") in frame.operations { hasDialogs = true }
    actions.restore(in: client.dom, after: frame)
    for case .epoch(_, let start) in frame.operations where start != .adopt { isRebuilding = true }
    defer { isRebuilding = false }
    if isRebuilding { modals = [] }
    for modal in modals where client.dom.id(of: modal.dialog) == nil { close(modal.dialog) }
    if hasDialogs { followBindings() }
  }

  func event(_ type: String, reached element: HTMLNode) {
    let names = [type] + (chord.map { ["\(type):\($0)"] } ?? [])
    runActions(of: element, for: names, onWindow: false)
    if type == "submit", element.name == "form", element.attribute("method") == "dialog",
      !element.prevents(names), let dialog = element.lineage.first(where: { $0.name == "dialog" })
    {
      dismiss(dialog)
    }
  }

  /// Runs `press`, which fires a key's events, with that key's client actions and default action.
  func pressing(
    _ chord: String, in target: HTMLNode, reachesWindow: Bool, _ press: () throws -> Void
  ) rethrows {
    self.chord = chord
    defer { self.chord = nil }
    try press()
    let names = ["keydown", "keyup"].flatMap { [$0, "\($0):\(chord)"] }
    for element in reachesWindow ? client.dom.body.descendants.filter(hearsShortcuts) : [] {
      runActions(of: element, for: names, onWindow: true)
    }
    if chord == "Escape", !target.prevents(["keydown", "keydown:Escape"]), let top = modals.last,
      !top.dialog.descendants.contains(where: { $0.has("data-stays") }),
      client.navigation.mayLeave(top.dialog)
    {
      dismiss(top.dialog)
    }
  }

  /// Whether the view of an element that listens on the window can be used.
  func hearsShortcuts(_ element: HTMLNode) -> Bool {
    let isBehindModal = modals.last.map { !element.belongs(to: $0.dialog) } ?? false
    return !isBehindModal && !element.isInert && element.parent?.isHidden != true
  }

  private func runActions(of element: HTMLNode, for names: [String], onWindow: Bool) {
    for action in TestActions.actions(of: element, for: names, onWindow: onWindow) {
      for target in action.targets(from: element, in: client) {
        if action.verb == "copy" {
          copy(action.values.first, from: target)
        } else {
          actions.run(action, on: target)
        }
      }
    }
  }

  private func followBindings() {
    dismissed.removeAll { client.dom.id(of: $0) == nil }
    for dialog in client.dom.body.descendants where !dismissed.contains(where: { $0 === dialog }) {
      guard let state = dialog.attribute(Self.presentation) else { continue }
      if state == "open" { open(dialog) } else { close(dialog) }
    }
  }

  private func open(_ dialog: HTMLNode) {
    guard dialog.name == "dialog", dialog.attribute("open") == nil else { return }
    dialog.setAttribute("open", to: "")
    modals.append((dialog, focused))
    let controls = dialog.descendants.filter {
      ($0.isControl || $0.role == "link") && !$0.isHidden && !$0.isDisabled
    }
    let first = controls.first { $0.attribute("autofocus") != nil } ?? controls.first ?? dialog
    // A dialog that is rebuilt takes the place of an open one, in which the visitor has left no field.
    guard isRebuilding else { return focus(first) }
    if client.focused?.belongs(to: dialog) != true { client.moveFocusSilently(to: first) }
  }

  private func close(_ dialog: HTMLNode) {
    guard dialog.attribute("open") != nil else { return }
    dialog.setAttribute("open", to: nil)
    if let index = modals.firstIndex(where: { $0.dialog === dialog }) {
      focus(modals.remove(at: index).opener)
    }
    if !isReplaying { client.fire("close", on: dialog, bubbles: false) }
  }

  /// Closes a dialog for another reason than its binding, which is then told.
  func dismiss(_ dialog: HTMLNode) {
    guard dialog.attribute("open") != nil else { return }
    close(dialog)
    guard dialog.attribute(Self.presentation) != nil else { return }
    dismissed.append(dialog)
    if !isReplaying { client.fire("weft-dismiss", on: dialog, bubbles: false) }
  }

  func focus(_ element: HTMLNode?) {
    if isReplaying { client.focused = element } else { client.focus(element) }
  }

  private func copy(_ text: String?, from node: HTMLNode) {
    clipboard = text ?? (node.isField ? client.fields.value(of: node) : node.textContent)
  }

  /// No stylesheet is read, so every exit ends at once.
  private func reportExits() {
    guard !isReplaying else { return }
    for ticket in exitTickets { client.post("exited", values: ticket, to: 0) }
    exitTickets = []
  }
}

extension HTMLNode {
  /// Whether a listener here or above prevents the default of an event with one of these names.
  fileprivate func prevents(_ names: [String]) -> Bool {
    lineage.flatMap(\.triggers).contains { $0.preventsDefault && names.contains($0.name) }
  }
}
