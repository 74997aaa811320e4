extension PatchLog {
  /// Returns a Swift test that does what the visitor did, and expects the texts that appeared.
  /// `app` is the name of the app's type.
  public func swiftTest(of app: String = "MyApp") -> String {
    var writer = TestWriter(url: url, prefix: PathPrefix(setting.prefix ?? "") ?? PathPrefix.none)
    for entry in entries { writer.add(entry) }
    var opening = ["let page = try await TestPage(\(app)(), \(place))"]
    if let props = setting.props { opening.insert("// Give `props` this value: \(props)", at: 0) }
    if setting.origin != nil {
      opening.insert(
        "// The visit began from saved state. `TestPage.replay` starts from that too.", at: 0)
    }
    let body = (opening + writer.finish()).map { "  \($0.printableLine)\n" }.joined()
    return
      "import Testing\nimport WeftTesting\n\n// Add `@testable import` with the module of \(app).\n@Test func recordedVisit() async throws {\n\(body)}"
  }

  private var place: String {
    if url.hasPrefix("island:") {
      return "island: \(String(url.trimmingPrefix("island:")).literal), props: props"
    }
    return "at: \(url.literal)" + (setting.user.map { ", user: \($0.literal)" } ?? "")
  }
}

/// Turns a log's events back into the actions that fired them. One action may have fired several.
private struct TestWriter {
  private enum Line {
    case step(VisitStep)
    case expectation(String)
    case comment(String)
  }

  /// These are reports of the client's own, or follow from an action that is written anyway.
  private static let silentEvents: Set = [
    "focus", "exited", "facts", "close", "weft-window", "weft-resize", "badinput",
  ]

  private let prefix: PathPrefix
  private let page = MemoryDOM()
  private var lines: [Line] = []
  private var last: (event: ClientMessage.Event, node: HTMLNode)?
  /// What the test has put into each field, by its id.
  private var edits: [Int: [String]] = [:]
  /// The page's text before the last step, and the nodes that have changed since.
  private var textBefore: String?
  private var changed: [HTMLNode] = []
  /// The time in the log that the test's clock stands for.
  private var milliseconds = 0

  private var url: String
  /// The pages that Forward leads to, the next one last.
  private var pagesAhead: [String] = []

  init(url: String, prefix: PathPrefix) {
    self.url = prefix.added(to: url)
    self.prefix = prefix
  }

  mutating func add(_ entry: PatchLog.Entry) {
    switch entry.kind {
    case .frame(let frame):
      for operation in frame.operations where (try? page.apply(operation)) != nil {
        if case .mount = operation { changed += page.lastMount.nodes }
        if case .text(let id, _) = operation, let node = page.nodes[id] { changed.append(node) }
        if case .epoch = operation { edits = [:] }
        if case .command(_, "navigated", let arguments) = operation { url = arguments.first ?? url }
      }
      page.showDialogs()
    case .event(let event, let path):
      if event.number == 0 {
        write(event.name == "disconnect" ? .disconnect : .reconnect)
      } else if path != nil, let node = page.nodes[event.node] {
        if !hasBubbled(event, to: node) { add(event, on: node) }
        last = (event, node)
      }
      milliseconds = entry.milliseconds
    case .wake(_, let slept):
      // A test's clock stands still between actions, so it has to move by the whole of a sleep.
      let passed = max(slept ?? entry.milliseconds - milliseconds, 1)
      if case .advanceClock(let earlier) = lastStep {
        let more = min(passed, max(entry.milliseconds - milliseconds + 50, 0))
        lines[lines.count - 1] = .step(.advanceClock(milliseconds: earlier + more))
      } else {
        write(.advanceClock(milliseconds: passed))
      }
      milliseconds = entry.milliseconds
    case .received(let receipt, _):
      note("Here \(receipt.source) delivered \(receipt.json.prefix(60))")
    case .failure(let words):
      note("Here the page failed with \(words.prefix(200))")
    case .firstValue(let receipt) where receipt.source.hasPrefix("storage "):
      note(
        "The visit began with \(receipt.source) at \(receipt.json.prefix(60)). `TestPage.replay` brings that along."
      )
    case .read, .firstValue, .answer:
      break
    }
  }

  mutating func finish() -> [String] {
    expectChange()
    // A tab that closes leaves this behind.
    if lastStep == .disconnect { lines.removeLast() }
    return lines.map { line in
      switch line {
      case .step(.type(let text, let field)) where Redactor.field(in: text) != nil:
        VisitStep.type(text, into: field).code(on: "page") + "  // Put in a value of your own."
      case .step(let step): step.code(on: "page")
      case .expectation(let text): "#expect(page.text.contains(\(text.literal)))"
      case .comment(let text): "// \(text)"
      }
    }
  }

  private var lastStep: VisitStep? {
    if case .step(let step) = lines.last { step } else { nil }
  }

  /// Returns whether an event is the last one again, at a listener further out.
  private func hasBubbled(_ event: ClientMessage.Event, to node: HTMLNode) -> Bool {
    guard let last, last.event.name == event.name,
      last.event.acknowledgedFrame == event.acknowledgedFrame
    else { return false }
    return last.node.lineage.dropFirst().contains { $0 === node }
  }

  private mutating func add(_ event: ClientMessage.Event, on node: HTMLNode) {
    let values = event.values
    switch event.name {
    case "click":
      // A box that is clicked also tells of its change, if anything listens for that.
      guard !node.isTickable || !node.triggers.contains(where: \.isEdit) else { return }
      click(node)
    case "weft-select":
      select(node, as: values.first ?? "")
    case "dblclick":
      let target = Locator(of: node)
      for _ in 1...2 where lastStep == .click(target) { lines.removeLast() }
      write(.doubleClick(target))
    case "input", "change":
      if node.isField {
        edit(node, to: values)
      } else {
        note("Here a field in \(node.summary) was edited.")
      }
      waitForPace(of: event, on: node)
      if event.name == "change", node.isField, !node.isTickable, node.name != "select" {
        write(.blur)
      }
    case "submit":
      submit(node, values: values)
    case "blur":
      if lastStep != .blur { write(.blur) }
    case "navigate":
      navigate(values)
    case "weft-dismiss":
      if last?.node.lineage.contains(where: { $0 === node }) != true || last?.event.name != "click"
      {
        write(.press(.escape, [], in: nil))
      }
    case Drag.event:
      guard
        let source = page.body.descendants.first(where: { $0.attribute(Drag.value) == values.first }
        )
      else { return note("Here something was dropped on \(node.summary).") }
      write(.drag(Locator(of: source), to: Locator(of: node)))
    case let name where name.hasPrefix("key"):
      let isOnWindow = node.triggers.contains { $0.name == name && $0.isOnWindow }
      let filter =
        name.contains(":") ? name : "key:\(values.dropFirst().first ?? "")\(values.first ?? "")"
      let step = VisitStep.press(for: filter, in: isOnWindow ? nil : Locator(of: node))
      if !name.hasPrefix("keyup") || last?.event.name.hasPrefix("keydown") != true { write(step) }
    case let name where VisitStep.pointerEvents[name] != nil:
      let numbers =
        values.prefix(2).map { Double($0).flatMap { $0.isFinite ? $0 : nil } ?? 0 } + [0, 0]
      write(.point(name, at: Locator(of: node), x: numbers[0], y: numbers[1]))
    case let name where !Self.silentEvents.contains(name):
      note("Here \(node.summary) got the event \(name).")
    default:
      break
    }
  }

  /// Clicks an element, having opened the menus that it is in.
  private mutating func click(_ node: HTMLNode) {
    let menus = node.lineage.filter { $0.classes.contains("weft-menu") }.reversed()
    for menu in menus {
      let id = menu.attribute("id")
      let opener = page.body.descendants.first {
        $0.attribute("aria-controls") == id || $0.attribute("data-weft-menu") == id
      }
      if let opener, opener.isHostOfContextMenu {
        write(
          .rightClick(
            Locator(of: opener.lineage.first { !$0.isHidden && !$0.visibleText.isEmpty } ?? opener))
        )
      } else if let opener {
        write(.click(Locator(of: opener)))
      }
      menu.setAttribute(HTMLNode.openMark, to: "")
    }
    write(.click(Locator(of: node)))
    for menu in menus { menu.setAttribute(HTMLNode.openMark, to: nil) }
  }

  /// Does to a row, or to its list, what makes the client send this request.
  private mutating func select(_ node: HTMLNode, as request: String) {
    func clickPart(_ name: String) {
      write(.click(Locator(of: node.descendants.first { $0.classes.contains(name) } ?? node)))
    }
    switch request {
    case "only": write(.click(Locator(of: node)))
    case "add", "remove": write(.clickHolding(Locator(of: node), .control))
    case "range": write(.clickHolding(Locator(of: node), .shift))
    case "addRange": write(.clickHolding(Locator(of: node), [.control, .shift]))
    case "open": write(.doubleClick(Locator(of: node)))
    case "expand", "collapse": clickPart("weft-twisty")
    case "all" where node.name == "table", "none" where node.name == "table":
      clickPart("weft-check")
    default: note("Here the selection of \(node.summary) changed: \(request).")
    }
  }

  private mutating func edit(_ field: HTMLNode, to values: [String]) {
    guard let id = page.id(of: field) else { return }
    // The `change` that ends an edit says the same once more.
    let isRepeat = last?.node === field && last?.event.name == "input" && edits[id] == values
    guard !isRepeat else { return }
    edits[id] = values
    let target = Locator(of: field)
    if field.isTickable { return write(.check(target, !values.isEmpty)) }
    if field.name == "select" {
      let texts = values.map { value in
        field.options.first { $0.choiceValue == value }?.visibleText ?? value
      }
      return write(.select(texts, in: target))
    }
    // Each key is an event, and a test types the whole text at once.
    let step = VisitStep.type(values.first ?? "", into: target)
    guard case .type(_, target) = lastStep else { return write(step) }
    lines[lines.count - 1] = .step(step)
  }

  private mutating func waitForPace(of event: ClientMessage.Event, on node: HTMLNode) {
    guard case .debounce(let interval) = node.triggers.first(where: { $0.name == event.name })?.pace
    else { return }
    write(.advanceClock(milliseconds: interval.wholeMilliseconds))
  }

  private mutating func submit(_ form: HTMLNode, values: [String]) {
    let members = form.formMembers
    // A click on the form's button, or Enter in one of its fields, has submitted it already.
    if let last, members.contains(where: { $0 === last.node }),
      last.event.name == "click" && last.node.isSubmitButton || last.event.name == "keydown:Enter"
    {
      return
    }
    let pairs = stride(from: 1, to: values.count, by: 2).map {
      (name: values[$0 - 1], value: values[$0])
    }
    let fields = members.filter { $0.isField && !$0.isHidden && !$0.isDisabled }
    // Fields that nothing listens to show what was put into them only now.
    for field in fields where !field.triggers.contains(where: \.isEdit) {
      let sent = pairs.filter { $0.name == field.attribute("name") }.map(\.value)
      if field.isTickable {
        let isOn = sent.contains(field.choiceValue)
        if isOn != field.has("checked"), isOn || field.inputType == "checkbox" {
          edit(field, to: isOn ? [field.choiceValue] : [])
        }
      } else if let first = sent.first, first != field.attribute("value") ?? field.textContent {
        edit(field, to: sent)
      }
    }
    let buttons = members.filter { $0.isSubmitButton && !$0.isDisabled }
    let named = buttons.first { button in
      pairs.contains {
        $0.name == button.attribute("name") && $0.value == button.attribute("value") ?? ""
      }
    }
    guard let button = named ?? buttons.first, button.triggers.isEmpty else {
      return write(.submit(Locator(of: fields.first ?? form)))
    }
    write(.click(Locator(of: button)))
  }

  private mutating func navigate(_ values: [String]) {
    guard let url = values.first else { return }
    if values.dropFirst().first == "pop" {
      let isForward = pagesAhead.last == url
      if isForward { pagesAhead.removeLast() } else { pagesAhead.append(self.url) }
      return write(isForward ? .goForward : .goBack)
    }
    pagesAhead = []
    let link = page.body.descendants.first {
      $0.name == "a" && $0.attribute("href") == url && !$0.isHidden
    }
    // A link that listens for clicks has been written already.
    guard link == nil || link !== last?.node else { return }
    if let link { click(link) } else { write(.visit(prefix.removed(from: url) ?? url)) }
  }

  private mutating func write(_ step: VisitStep) {
    expectChange()
    switch step {
    // These move the focus by themselves.
    case .click, .doubleClick, .type, .select, .check: if lastStep == .blur { lines.removeLast() }
    default: break
    }
    lines.append(.step(step))
    textBefore = page.body.visibleText
  }

  private mutating func note(_ comment: String) {
    expectChange()
    lines.append(.comment(comment))
  }

  /// Expects the first short text that the last step has brought to the page.
  private mutating func expectChange() {
    let nodes = exchange(&changed, with: [])
    guard let before = textBefore.take() else { return }
    let texts = nodes.flatMap(\.withDescendants).filter { [page] in
      $0.name == nil && page.id(of: $0) != nil
    }
    .compactMap(\.parent).filter { !$0.isField && $0.name != "option" }.prefix(50).map(
      \.visibleText)
    let new = texts.first { text in
      !text.isEmpty && text.count <= 60 && !text.hasGeneratedID && !text.contains("[redacted:")
        && !before.contains(text)
    }
    if let new { lines.append(.expectation(new)) }
  }
}
