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

    /// The operations that add to a text, each with the whole text.
    var wholeTexts: [(bytes: Range<Int>, node: Int, text: String)] = []

    /// The operations as a log has them, with whole texts. It can then hide a secret in those.
    var loggedOperations: JSONWriter {
      var json = JSONWriter()
      var rest = operations.bytes[...]
      for (bytes, node, text) in wholeTexts {
        json.append(rest[..<bytes.lowerBound])
        json.operation(.text) {
          $0.write(node)
          $0.write(text)
        }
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

  private static let shortestGrowingText = 8

  /// No node has the id 0, so it stands for the root, and for "at the start" in a position.
  var root: Int { 0 }

  /// While this is true nothing is written, because the page travels as HTML or nobody listens.
  var isMuted = true
  var keepsWholeTexts = false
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

  /// A text that has grown at its end travels as what was added.
  func update(_ target: Int, with change: NodeChange, from old: String?) {
    guard case .text(let text) = change, let old, old.utf8.count >= Self.shortestGrowingText,
      let addition = text.addition(to: old), !isMuted
    else { return update(target, with: change) }
    let start = draft.operations.bytes.count
    write(.text) { json in
      json.write(target)
      json.write(addition)
      json.write(1)
    }
    if keepsWholeTexts {
      draft.wholeTexts.append((start..<draft.operations.bytes.count, target, text))
    }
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
