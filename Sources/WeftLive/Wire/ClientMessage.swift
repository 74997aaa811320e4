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
    if let message = Self(numbersIn: bytes) {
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

  /// Reads a click or an acknowledgement as the client writes them. A decoder would take longer
  /// than all the rest of a small event.
  private init?(numbersIn bytes: [UInt8]) {
    guard bytes.count <= 32, bytes.first == UInt8(ascii: "["), bytes.last == UInt8(ascii: "]")
    else { return nil }
    var numbers = SIMD4<Int>.zero
    var count = 0
    var digits = 0
    for byte in bytes.dropFirst().dropLast() {
      switch byte {
      case UInt8(ascii: "0")...UInt8(ascii: "9") where digits == 0 || numbers[count] > 0:
        guard digits < 15 else { return nil }
        numbers[count] = numbers[count] * 10 + Int(byte - UInt8(ascii: "0"))
        digits += 1
      case UInt8(ascii: ",") where digits > 0 && count < 2:
        count += 1
        digits = 0
      default:
        return nil
      }
    }
    guard digits > 0, count != 1 else { return nil }
    let click = Event(
      number: numbers[0], acknowledgedFrame: numbers[1], node: numbers[2], name: "click", values: []
    )
    self = count == 0 ? .acknowledgement(frame: numbers[0]) : .event(click)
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
