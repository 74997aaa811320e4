#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A frame as a client reads it.
package struct Frame: Equatable, Decodable, Sendable {
  package let number: Int
  package let acknowledgedEvent: Int
  package var operations: [Operation] = []

  package init(parsing bytes: [UInt8]) throws {
    self = try JSONDecoder().decode(Self.self, from: Data(bytes))
  }

  package init(from decoder: any Decoder) throws {
    var fields = try decoder.unkeyedContainer()
    number = try fields.decode(Int.self)
    acknowledgedEvent = try fields.decode(Int.self)
    operations = try fields.decodeRest()
  }

  package enum Operation: Equatable, Decodable, Sendable {
    case text(node: Int, String)
    case attribute(node: Int, name: String, value: String?)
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

    package init(from decoder: any Decoder) throws {
      var fields = try decoder.unkeyedContainer()
      func next<Value: Decodable>() throws -> Value { try fields.decode(Value.self) }
      func siblings() throws -> (first: Int, last: Int) {
        let first: Int = try next()
        return (first, fields.isAtEnd ? first : try next())
      }

      switch try next() as Opcode {
      case .text: self = try .text(node: next(), next())
      case .attribute: self = try .attribute(node: next(), name: next(), value: next())
      case .mount: self = try .mount(parent: next(), after: next(), content: fields.decodeRest())
      case .move:
        let (previous, (first, last)) = try (next() as Int, siblings())
        self = .move(first: first, last: last, after: previous)
      case .remove:
        let (first, last) = try siblings()
        self = .remove(first: first, last: last)
      case .pending: self = try .pending(node: next(), next() == 1)
      case .title: self = try .title(next())
      case .head: self = try .head(next())
      case .notice: self = try .notice(next())
      case .epoch: self = try .epoch(next(), next())
      case .load: self = try .load(module: next())
      case .command: self = try .command(node: next(), name: next(), arguments: fields.decodeRest())
      }
    }
  }
}

extension UnkeyedDecodingContainer {
  mutating func decodeRest<Element: Decodable>() throws -> [Element] {
    var elements: [Element] = []
    while !isAtEnd { elements.append(try decode(Element.self)) }
    return elements
  }
}
