/// Turns the reconciler's calls into wire operations. It refers to a node by its id alone.
final class PatchRenderer: NumberingRenderer {
  /// What a frame changes that decides whether an event from before it may still run.
  final class Changes {
    /// The nodes whose guarded value changes.
    var guards: Set<Int> = []
    /// The fields and forms that come to edit something else.
    var bindings: Set<Int> = []
    /// The nodes that change for another cause than the tab's own events.
    var byOthers: [Int] = []
  }

  /// The next frame, as far as it has been written.
  struct Draft {
    var operations = JSONWriter()
    /// Whether an operation mounts, moves or removes a node, or starts an epoch.
    var reshapes = false
    var changes: Changes?
    /// The new subtrees with fields or forms. Their paths can be read once the render has ended.
    var keyed: [Subtree] = []

    /// The operations that build on a node's old value, each with one that has the whole new value.
    var edits: [(bytes: Range<Int>, whole: Frame.Operation)] = []

    /// The last path to change, and where its operation ends.
    var lastPath: (node: Int, path: String, end: Int)?

    /// The operations as a log has them, with whole values. It can then hide a secret in those.
    var loggedOperations: JSONWriter {
      var json = JSONWriter()
      var rest = operations.bytes[...]
      for (bytes, whole) in edits {
        json.append(rest[..<bytes.lowerBound])
        json.write(whole)
        rest = rest[bytes.upperBound...]
      }
      json.append(rest)
      return json
    }

    /// The changes, which are made if there are none.
    var ownChanges: Changes {
      mutating get {
        let made = changes ?? Changes()
        changes = made
        return made
      }
    }
  }

  /// No node has the id 0, so it stands for the root, and for "at the start" in a position.
  var root: Int { 0 }

  /// While this is true nothing is written, because the page travels as HTML or nobody listens.
  var isMuted = true
  /// Whether a log gets the frames too.
  var isLogged = false
  var draft = Draft()
  var onCommit: () -> Void = {}
  /// Where to ask which elements take time to leave.
  weak var bridge: BrowserBridge?
  private var templates = TemplateTable()

  /// Starts over for a client that knows no template.
  func startEpoch(_ number: Int, _ start: EpochStart) {
    finishExits()
    draft = Draft()
    templates = TemplateTable()
    isMuted = false
    write(.epoch) { json in
      json.write(number)
      json.write(start.rawValue)
    }
  }

  /// Has each template defined again at its next use.
  func forgetTemplates() {
    templates = TemplateTable()
  }

  func mount(_ insertion: Insertion, at position: Position<Int>) -> Range<Int> {
    NestingRules.check(insertion)
    var keyed = exchange(&draft.keyed, with: [])
    write(.mount) { json in
      json.write(position.parent)
      json.write(position.previous ?? 0)
      templates.write(insertion.subtrees, to: &json, keyed: &keyed)
    }
    draft.keyed = keyed
    return insertion.ids
  }

  /// A text that has grown at its end travels as what was added, which also keeps a selection in it.
  /// A chart's path travels as an edit.
  func update(_ node: PlacedNode, with change: NodeChange, from old: String?) {
    guard let old, !old.isEmpty, !isMuted else { return update(node.id, with: change) }
    if case .text(let text) = change, let addition = text.addition(to: old) {
      write(.append(node: node.id, addition), loggedAs: .text(node: node.id, text))
    } else if case .attribute("d", let path?) = change,
      node.attribute(ReservedAttribute.path) != nil
    {
      write(path: path, of: node.id, replacing: old)
    } else {
      update(node.id, with: change)
    }
  }

  private func write(path: String, of node: Int, replacing old: String) {
    var edits = [PathEdit(from: old, of: node, to: path)]
    // A line on an area is nearly the path that has just been written. After any other operation,
    // that path's node might be gone.
    if let last = draft.lastPath, last.end == draft.operations.bytes.count {
      edits.append(PathEdit(from: last.path, of: last.node, to: path))
    }
    let whole = Frame.Operation.attribute(node: node, name: "d", value: path)
    let edit = edits.compactMap(\.self).min { $0.size < $1.size }
    write(edit.map { .editPath(node: node, $0) } ?? whole, loggedAs: whole)
    draft.lastPath = (node, path, draft.operations.bytes.count)
  }

  private func write(_ edit: Frame.Operation, loggedAs whole: Frame.Operation) {
    let start = draft.operations.bytes.count
    draft.operations.write(edit)
    if isLogged { draft.edits.append((start..<draft.operations.bytes.count, whole)) }
  }

  func update(_ target: Int, with change: NodeChange) {
    switch change {
    case .text(let text):
      write(.text) { json in
        json.write(target)
        json.write(text)
      }
    case .attribute(let name, let value):
      if name == ActionGuard.attribute { draft.ownChanges.guards.insert(target) }
      write(.attribute) { json in
        json.write(target)
        json.write(name)
        json.write(value)
      }
    case .triggers(let triggers):
      let value = Trigger.attributeValue(of: triggers)
      update(target, with: .attribute(name: ReservedAttribute.triggers, value: value))
    }
  }

  func move(_ siblings: Siblings<Int>, to position: Position<Int>) {
    write(.move) { json in
      json.write(position.previous ?? 0)
      json.write(siblings)
    }
  }

  func delayOfRemoval(of nodes: () -> [PlacedNode]) -> RemovalDelay? {
    isMuted ? nil : bridge?.existingService(Exits.self)?.delayOfRemoval(of: nodes())
  }

  func unmount(_ siblings: Siblings<Int>, completion: @escaping () -> Void) {
    write(.remove) { $0.write(siblings) }
    completion()
  }

  /// Stops waiting for a client that will not report the end of its exit transitions.
  func finishExits() {
    bridge?.existingService(Exits.self)?.finishAll()
  }

  func commit() {
    onCommit()
  }

  func write(_ opcode: Opcode, _ operands: (inout JSONWriter) -> Void) {
    guard !isMuted else { return }
    draft.operations.operation(opcode, operands)
    switch opcode {
    case .mount, .move, .remove, .epoch: draft.reshapes = true
    default: break
    }
  }
}

extension JSONWriter {
  fileprivate mutating func write(_ siblings: Siblings<Int>) {
    write(siblings.first)
    if siblings.last != siblings.first { write(siblings.last) }
  }
}

extension String {
  /// Returns what follows `start` in this text, or nil if it does not begin with those very bytes.
  package func addition(to start: String) -> String? {
    var whole = self
    var start = start
    return whole.withUTF8 { whole in
      start.withUTF8 { start in
        whole.starts(with: start) ? String(decoding: whole[start.count...], as: UTF8.self) : nil
      }
    }
  }
}
