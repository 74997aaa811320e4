import WeftFoundation

/// The version of the wire format, which `docs/protocol.md` describes.
package let protocolVersion = 1

/// What a session sends, as a client reads it.
package enum ServerMessage: Decodable {
  case frame(Frame)
  /// The client's epoch goes on, and it sends its events after `lastEvent` again. The frames that
  /// it missed follow if `isWhole` is true. Otherwise it asks for a rebuild.
  case resume(lastEvent: Int, isWhole: Bool)

  package init(parsing bytes: [UInt8]) throws {
    self = try JSONDecoder().decode(Self.self, from: Data(bytes))
  }

  package init(from decoder: any Decoder) throws {
    var fields = try decoder.unkeyedContainer()
    if (try? fields.decode(String.self)) == "resume" {
      self = try .resume(lastEvent: fields.next(), isWhole: fields.next())
    } else {
      self = try .frame(Frame(from: decoder))
    }
  }
}

/// The first element of each operation in a frame.
enum Opcode: Int, Decodable {
  case text, attribute, mount, move, remove, pending, title, head, notice, epoch, load, command
  case keys, restored, editPath
}

/// What the client does with the page that it has when an epoch starts.
package enum EpochStart: Int, Decodable, Sendable {
  /// The client keeps the page, whose nodes are the session's.
  case adopt
  /// The client replaces the page with one that the server knows to read the same.
  case rebuildUnchanged
  /// The client replaces the page, and finds out for itself whether the new one reads the same.
  case rebuildChanged
  /// The same, for a page that was restored from the tab's saved state.
  case restored
}

/// What the first frame after a restore says of the epoch that the client was in.
package struct RestorePoint: Equatable, Sendable {
  package enum End: Int, Decodable, Sendable {
    /// Events after the saved one may have run.
    case unknown
    /// The events up to the saved one have ended, and no later one ever ran.
    case clean
    /// The end was clean, and the page is the client's, node for node, whatever frames it missed.
    case cleanWithSameNodes
  }

  /// The command that tells the visitor of state that the restore has dropped.
  package static let lossCommand = "notSaved"
  /// Stands for ``savedEvent`` if the store had nothing of the tab.
  package static let noRecord = -1

  /// The last event that the restored state shows, or 0.
  package let savedEvent: Int
  package let end: End
}

/// A numbered batch of changes to the page.
package struct Frame: Equatable, Decodable, Sendable {
  package enum Operation: Equatable, Sendable {
    case text(node: Int, String)
    /// Adds to the end of a text. A log has the whole text instead.
    case append(node: Int, String)
    case attribute(node: Int, name: String, value: String?)
    /// Changes the attribute `d`. A log has the whole attribute instead.
    case editPath(node: Int, PathEdit)
    case mount(parent: Int, after: Int, content: [MountItem])
    case move(first: Int, last: Int, after: Int)
    case remove(first: Int, last: Int)
    case pending(node: Int, Bool)
    case title(String)
    case head(String)
    case notice(String)
    case epoch(Int, EpochStart)
    case load(module: String)
    case command(node: Int, name: String, arguments: [String])
  }

  package let number: Int
  package let acknowledgedEvent: Int
  package var operations: [Operation] = []
  /// The keys of new fields and forms, by node. A log has neither these nor the restore point.
  package private(set) var keys: [Int: String] = [:]
  package private(set) var restorePoint: RestorePoint?

  package init(number: Int, acknowledgedEvent: Int, operations: [Operation]) {
    self.number = number
    self.acknowledgedEvent = acknowledgedEvent
    self.operations = operations
  }

  package init(parsing bytes: [UInt8]) throws {
    self = try JSONDecoder().decode(Self.self, from: Data(bytes))
  }

  package init(from decoder: any Decoder) throws {
    var fields = try decoder.unkeyedContainer()
    number = try fields.next()
    acknowledgedEvent = try fields.next()
    while !fields.isAtEnd { try readOperation(fields.nestedUnkeyedContainer()) }
  }

  private mutating func readOperation(_ operands: any UnkeyedDecodingContainer) throws {
    var operands = operands
    func next<Value: Decodable>() throws -> Value { try operands.next() }
    func add(_ operation: Operation) { operations.append(operation) }

    switch try next() as Opcode {
    case .text:
      let (node, text): (Int, String) = try (next(), next())
      add(operands.isAtEnd ? .text(node: node, text) : .append(node: node, text))
    case .attribute: try add(.attribute(node: next(), name: next(), value: next()))
    case .editPath: try add(.editPath(node: next(), PathEdit(operands: &operands)))
    case .mount: try add(.mount(parent: next(), after: next(), content: operands.decodeRest()))
    case .move:
      let previous: Int = try next()
      let first: Int = try next()
      try add(.move(first: first, last: operands.isAtEnd ? first : next(), after: previous))
    case .remove:
      let first: Int = try next()
      try add(.remove(first: first, last: operands.isAtEnd ? first : next()))
    case .pending: try add(.pending(node: next(), next() == 1))
    case .title: try add(.title(next()))
    case .head: try add(.head(next()))
    case .notice: try add(.notice(next()))
    case .epoch: try add(.epoch(next(), next()))
    case .load: try add(.load(module: next()))
    case .command: try add(.command(node: next(), name: next(), arguments: operands.decodeRest()))
    case .keys:
      let key: String = try next()
      for node: Int in try operands.decodeRest() { keys[node] = key }
    case .restored: restorePoint = try RestorePoint(savedEvent: next(), end: next())
    }
  }
}

extension UnkeyedDecodingContainer {
  mutating func next<Value: Decodable>() throws -> Value {
    try decode(Value.self)
  }

  mutating func decodeRest<Element: Decodable>() throws -> [Element] {
    var elements: [Element] = []
    while !isAtEnd { elements.append(try next()) }
    return elements
  }
}
