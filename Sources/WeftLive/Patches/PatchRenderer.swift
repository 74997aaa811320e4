import WeftCore
import WeftHTML

/// Turns the reconciler's calls into wire operations. It refers to a node by its id alone.
final class PatchRenderer: NumberingRenderer {
  /// No node has the id 0, so it stands for the root, and for "at the start" in a position.
  let root = 0

  /// While true nothing is written, because the page travels as HTML or nobody is listening.
  var isMuted = true
  /// The operations of the next frame.
  var operations = JSONWriter()
  /// The nodes whose guarded value changes in the next frame.
  var changedGuards: Set<Int> = []
  var onCommit: () -> Void = {}
  /// Where to ask which elements take time to leave.
  weak var bridge: BrowserBridge?
  private var templates = TemplateTable()

  /// Starts over for a client that knows no template.
  func startEpoch(_ number: Int, _ start: EpochStart, from point: RestorePoint? = nil) {
    finishExits()
    changedGuards = []
    (operations, templates, isMuted) = (JSONWriter(), TemplateTable(), false)
    write(.epoch) { json in
      json.write(number)
      json.write(start.rawValue)
      guard let point else { return }
      json.write(point.savedEvent)
      json.write(point.end.rawValue)
    }
  }

  func mount(_ insertion: Insertion, at position: Position<Int>) -> Range<Int> {
    NestingRules.check(insertion)
    write(.mount) { json in
      json.write(position.parent)
      json.write(position.previous ?? 0)
      templates.write(insertion.subtrees, to: &json)
    }
    return insertion.ids
  }

  func update(_ target: Int, with change: NodeChange) {
    switch change {
    case .text(let text):
      write(.text) { json in
        json.write(target)
        json.write(text)
      }
    case .attribute(let name, let value):
      if name == ActionGuard.attribute { changedGuards.insert(target) }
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
    if !isMuted { operations.operation(opcode, operands) }
  }
}

extension JSONWriter {
  fileprivate mutating func write(_ siblings: Siblings<Int>) {
    write(siblings.first)
    if siblings.last != siblings.first { write(siblings.last) }
  }
}
