// HTTP's grammar is defined on bytes. Working on characters would let a combining mark hide the
// delimiter before it, and would fold the case of letters outside ASCII.

extension UInt8 {
  static var space: UInt8 { 0x20 }
  static var tab: UInt8 { 0x09 }
  static var carriageReturn: UInt8 { 0x0D }
  static var lineFeed: UInt8 { 0x0A }

  static func ascii(_ scalar: Unicode.Scalar) -> UInt8 { UInt8(ascii: scalar) }

  var isBlank: Bool { self == .space || self == .tab }
  var isDigit: Bool { self >= .ascii("0") && self <= .ascii("9") }
  var isAlphanumeric: Bool { isDigit || (lowercased >= .ascii("a") && lowercased <= .ascii("z")) }
  var lowercased: UInt8 { self >= .ascii("A") && self <= .ascii("Z") ? self | 0x20 : self }

  /// Whether the byte may be in a field value (RFC 9110 §5.5).
  var isFieldContent: Bool { self == .tab || (self >= .space && self != 0x7F) }

  var hexValue: UInt8? {
    if isDigit { return self - .ascii("0") }
    guard lowercased >= .ascii("a"), lowercased <= .ascii("f") else { return nil }
    return lowercased - .ascii("a") + 10
  }

  /// Two lower-case hexadecimal digits.
  var hexDigits: String { (self < 16 ? "0" : "") + String(self, radix: 16) }
}

extension BidirectionalCollection<UInt8> {
  /// Whether the bytes can be a method or a field name (RFC 9110 §5.6.2).
  var isToken: Bool {
    !isEmpty && allSatisfy { $0.isAlphanumeric || "!#$%&'*+-.^_`|~".utf8.contains($0) }
  }

  /// The bytes as text, without leading and trailing blanks.
  var trimmedText: String {
    guard let first = firstIndex(where: { !$0.isBlank }),
      let last = lastIndex(where: { !$0.isBlank })
    else { return "" }
    return String(decoding: self[first...last], as: UTF8.self)
  }

  /// The bytes on either side of the first `separator`; `after` is `nil` if there is none.
  func cut(at separator: Unicode.Scalar) -> (before: SubSequence, after: SubSequence?) {
    guard let position = firstIndex(of: .ascii(separator)) else { return (self[...], nil) }
    return (self[..<position], self[index(after: position)...])
  }
}

extension String {
  func matchesIgnoringCase(_ other: String) -> Bool {
    utf8.count == other.utf8.count
      && utf8.elementsEqual(other.utf8) { $0.lowercased == $1.lowercased }
  }

  /// The trimmed, non-empty pieces between separators.
  func members(separatedBy separator: Unicode.Scalar) -> [String] {
    utf8.split(separator: .ascii(separator)).map(\.trimmedText).filter { !$0.isEmpty }
  }
}
