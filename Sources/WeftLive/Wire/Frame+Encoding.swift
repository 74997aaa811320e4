// A live session writes frames directly. This writes the same bytes from values, for logs.

extension JSONWriter {
  package mutating func write(_ frame: Frame) {
    array { json in
      json.write(frame.number)
      json.write(frame.acknowledgedEvent)
      for operation in frame.operations { json.write(operation) }
    }
  }

  package mutating func write(_ event: ClientMessage.Event) {
    array { json in
      for number in [event.number, event.acknowledgedFrame, event.node] { json.write(number) }
      guard event.name != "click" || !event.values.isEmpty else { return }
      for text in [event.name] + event.values { json.write(text) }
    }
  }

  mutating func write(_ operation: Frame.Operation) {
    func write(
      _ opcode: Opcode, _ numbers: [Int], _ texts: [String?] = [], _ items: [MountItem] = []
    ) {
      self.operation(opcode) { json in
        for number in numbers { json.write(number) }
        for text in texts { json.write(text) }
        for item in items { json.write(item) }
      }
    }
    func run(_ first: Int, _ last: Int) -> [Int] { first == last ? [first] : [first, last] }

    switch operation {
    case .text(let node, let text): write(.text, [node], [text])
    case .append(let node, let text):
      self.operation(.text) { json in
        json.write(node)
        json.write(text)
        json.write(1)
      }
    case .attribute(let node, let name, let value): write(.attribute, [node], [name, value])
    case .editPath(let node, let edit):
      self.operation(.editPath) { json in
        json.write(node)
        edit.write(to: &json)
      }
    case .mount(let parent, let previous, let content):
      write(.mount, [parent, previous], [], content)
    case .move(let first, let last, let previous): write(.move, [previous] + run(first, last))
    case .remove(let first, let last): write(.remove, run(first, last))
    case .pending(let node, let isPending): write(.pending, [node, isPending ? 1 : 0])
    case .title(let text): write(.title, [], [text])
    case .head(let markup): write(.head, [], [markup])
    case .notice(let text): write(.notice, [], [text])
    case .epoch(let number, let start): write(.epoch, [number, start.rawValue])
    case .load(let module): write(.load, [], [module])
    case .command(let node, let name, let arguments): write(.command, [node], [name] + arguments)
    }
  }

  private mutating func write(_ item: MountItem) {
    switch item {
    case .selection(let id):
      write(id)
    case .definition(let id, let parts):
      open("{")
      key("id")
      write(id)
      key("parts")
      array { for part in parts { $0.write(part) } }
      close("}")
    case .instance(let overrides):
      array { json in
        for override in overrides {
          switch override {
          case .skip(let count): json.write(count)
          case .value(let value): json.write(value)
          case .slot(let count): json.array { $0.write(count) }
          }
        }
      }
    }
  }

  private mutating func write(_ part: MountItem.Part) {
    switch part {
    case .text(let text): write(text)
    case .slot(let count): write(count)
    case .element(let name, let attributes, let children):
      array { json in
        json.write(name)
        json.array { for text in attributes { $0.write(text) } }
        for child in children { json.write(child) }
      }
    }
  }
}

extension ClientMessage.Event {
  /// The event as a client sends it.
  package var bytes: [UInt8] {
    var json = JSONWriter()
    json.write(self)
    return json.bytes
  }
}
