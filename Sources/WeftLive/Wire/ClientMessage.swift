import WeftFoundation

/// What a client sends.
package enum ClientMessage: Equatable, Sendable {
  package struct Event: Equatable, Sendable {
    package let number: Int
    package let acknowledgedFrame: Int
    package let node: Int
    package let name: String
    package var values: [String]

    package init(number: Int, acknowledgedFrame: Int, node: Int, name: String, values: [String]) {
      self.number = number
      self.acknowledgedFrame = acknowledgedFrame
      self.node = node
      self.name = name
      self.values = values
    }
  }

  case hello(Hello)
  case event(Event)
  case acknowledgement(frame: Int)
  /// The client asks for the whole page, because it has missed a frame or could not apply one.
  case resync
  /// The client says that its document is closing for good.
  case bye

  package init(parsing bytes: [UInt8]) throws(ProtocolViolation) {
    if let message = Self(plain: bytes) {
      self = message
      return
    }
    // Every message is one flat array.
    guard bytes.isJSON(noDeeperThan: 1) else { throw .malformedMessage }
    do {
      self = try JSONDecoder().decode(Self.self, from: Data(bytes))
    } catch {
      throw error as? ProtocolViolation ?? .malformedMessage
    }
  }

  /// Reads an acknowledgement, or an event with no escape in its texts, as the client writes them. A decoder
  /// would take longer than all the rest of a small event.
  private init?(plain bytes: [UInt8]) {
    guard bytes.count <= 256, bytes.first == UInt8(ascii: "["), bytes.last == UInt8(ascii: "]")
    else { return nil }
    var rest = bytes.dropFirst().dropLast()
    guard let first = rest.takeNumber() else { return nil }
    if rest.isEmpty {
      self = .acknowledgement(frame: first)
      return
    }
    guard rest.take(","), let frame = rest.takeNumber(), rest.take(","),
      let node = rest.takeNumber()
    else { return nil }
    var texts: [String] = []
    while !rest.isEmpty {
      guard rest.take(","), let text = rest.takePlainText() else { return nil }
      texts.append(text)
    }
    let name = texts.isEmpty ? "click" : texts.removeFirst()
    self = .event(
      Event(number: first, acknowledgedFrame: frame, node: node, name: name, values: texts))
  }
}

extension ArraySlice<UInt8> {
  fileprivate mutating func take(_ sign: Unicode.Scalar) -> Bool {
    guard first == UInt8(ascii: sign) else { return false }
    removeFirst()
    return true
  }

  fileprivate mutating func takeNumber() -> Int? {
    let digits = prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
    guard (1...15).contains(digits.count), digits.count == 1 || digits.first != UInt8(ascii: "0")
    else { return nil }
    removeFirst(digits.count)
    return digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
  }

  fileprivate mutating func takePlainText() -> String? {
    guard take("\"") else { return nil }
    let text = prefix { $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
    removeFirst(text.count)
    return take("\"") ? String(validating: text, as: UTF8.self) : nil
  }
}

extension ClientMessage: Decodable {
  package init(from decoder: any Decoder) throws {
    var fields = try decoder.unkeyedContainer()
    // Events are by far the most common, and a failed attempt to decode is slow.
    if let number = try? fields.decode(Int.self) {
      self = try fields.isAtEnd ? .acknowledgement(frame: number) : Self.event(number, &fields)
      return
    }
    switch try fields.decode(String.self) {
    case "hello":
      guard try fields.decode(Int.self) == protocolVersion else {
        throw ProtocolViolation.unsupportedVersion
      }
      self = try .hello(Hello(from: &fields))
    case "resync":
      self = .resync
    case "bye":
      self = .bye
    default:
      throw ProtocolViolation.malformedMessage
    }
  }

  private static func event(
    _ number: Int, _ fields: inout any UnkeyedDecodingContainer
  ) throws -> Self {
    let frame: Int = try fields.next()
    let node: Int = try fields.next()
    let name = try fields.isAtEnd ? "click" : fields.decode(String.self)
    let values: [String] = try fields.decodeRest()
    return .event(
      Event(number: number, acknowledgedFrame: frame, node: node, name: name, values: values))
  }
}
