/// Appends compact JSON to a buffer, placing the commas. Frames are written straight from the
/// reconciler's calls, with no values built in between.
package struct JSONWriter {
  package private(set) var bytes: [UInt8] = []
  private let keepsNUL: Bool

  /// HTML cannot hold NUL, and a patched page must equal a fresh one. So by default it is replaced.
  package init(keepsNUL: Bool = false) {
    self.keepsNUL = keepsNUL
  }

  package mutating func array(_ elements: (inout JSONWriter) -> Void) {
    open("[")
    elements(&self)
    close("]")
  }

  mutating func operation(_ opcode: Opcode, _ operands: (inout JSONWriter) -> Void) {
    array {
      $0.write(opcode.rawValue)
      operands(&$0)
    }
  }

  package mutating func open(_ bracket: Unicode.Scalar) {
    // Most frames fit, and growing from nothing takes several steps.
    if bytes.isEmpty { bytes.reserveCapacity(40) }
    separate()
    bytes.append(UInt8(ascii: bracket))
  }

  package mutating func close(_ bracket: Unicode.Scalar) {
    bytes.append(UInt8(ascii: bracket))
  }

  package mutating func key(_ name: String) {
    write(name)
    bytes.append(UInt8(ascii: ":"))
  }

  /// Adds text that is JSON already, such as `true` or `1.5`.
  package mutating func write(literal: String) {
    separate()
    bytes += literal.utf8
  }

  package mutating func write(_ number: Int) {
    separate()
    if number < 0 { bytes.append(UInt8(ascii: "-")) }
    writeDigits(of: number.magnitude)
  }

  package mutating func write(_ text: String?) {
    guard var text else { return write(literal: "null") }
    separate()
    bytes.append(UInt8(ascii: "\""))
    text.withUTF8 { text in
      let isPlain = text.allSatisfy {
        $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
      }
      if isPlain { bytes.append(contentsOf: text) } else { writeEscaped(text) }
    }
    bytes.append(UInt8(ascii: "\""))
  }

  private mutating func writeDigits(of number: UInt) {
    if number >= 10 { writeDigits(of: number / 10) }
    bytes.append(UInt8(ascii: "0") + UInt8(number % 10))
  }

  private mutating func writeEscaped(_ text: UnsafeBufferPointer<UInt8>) {
    for byte in text {
      switch byte {
      case UInt8(ascii: "\""), UInt8(ascii: "\\"): bytes += [UInt8(ascii: "\\"), byte]
      case 0x0A: bytes += "\\n".utf8
      case 0x00 where !keepsNUL: bytes += "\u{FFFD}".utf8
      case ..<0x20: bytes += "\\u00\(byte >> 4)\(String(byte & 15, radix: 16))".utf8
      default: bytes.append(byte)
      }
    }
  }

  /// Adds a piece of JSON as it is, with no comma before it.
  mutating func append(_ piece: ArraySlice<UInt8>) {
    bytes += piece
  }

  /// Adds a value that is JSON already.
  package mutating func write(json: [UInt8]) {
    separate()
    bytes += json
  }

  /// Adds the values that another writer holds.
  mutating func write(contentsOf other: JSONWriter) {
    if !other.bytes.isEmpty { write(json: other.bytes) }
  }

  private mutating func separate() {
    switch bytes.last {
    case nil, UInt8(ascii: "["), UInt8(ascii: "{"), UInt8(ascii: ":"): break
    default: bytes.append(UInt8(ascii: ","))
    }
  }
}
