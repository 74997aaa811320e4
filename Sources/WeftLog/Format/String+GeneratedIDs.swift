extension String {
  /// The text cut at the ids that differ from run to run: UUIDs, the identities of objects, and
  /// Weft's own `weft-N`. There is one more text than there are ids.
  package var cutAtGeneratedIDs: (texts: [String], ids: [String]) {
    guard utf8.contains(UInt8(ascii: "-")) || utf8.contains(UInt8(ascii: "(")) else {
      return ([self], [])
    }
    let bytes = Array(utf8)
    var texts: [String] = []
    var ids: [String] = []
    var textStart = 0
    var index = 0
    while index < bytes.count {
      guard let end = bytes.endOfGeneratedID(at: index) else {
        index += 1
        continue
      }
      texts.append(String(decoding: bytes[textStart..<index], as: UTF8.self))
      ids.append(String(decoding: bytes[index..<end], as: UTF8.self))
      textStart = end
      index = end
    }
    return (texts + [String(decoding: bytes[textStart...], as: UTF8.self)], ids)
  }

  package var hasGeneratedID: Bool { !cutAtGeneratedIDs.ids.isEmpty }

  /// The text with the same mark in place of each generated id.
  package var withoutGeneratedIDs: String { cutAtGeneratedIDs.texts.joined(separator: "…") }
}

extension [UInt8] {
  private static let dash = UInt8(ascii: "-")

  fileprivate func endOfGeneratedID(at start: Int) -> Int? {
    if start + 36 <= count, self[start + 8] == Self.dash, isUUID(at: start) { return start + 36 }
    switch self[start] {
    case UInt8(ascii: "w") where self[start...].starts(with: "weft-".utf8):
      var end = self[(start + 5)...].prefix { $0.isDigit || $0 == Self.dash }.endIndex
      while self[end - 1] == Self.dash { end -= 1 }
      let goesOn = end < count && Character(Unicode.Scalar(self[end])).isLetter
      return end > start + 5 && !goesOn ? end : nil
    case UInt8(ascii: "O") where self[start...].starts(with: "ObjectIdentifier(0x".utf8):
      return self[start...].firstIndex(of: UInt8(ascii: ")")).map { $0 + 1 }
    default:
      return nil
    }
  }

  private func isUUID(at start: Int) -> Bool {
    (0..<36).allSatisfy { offset in
      let byte = self[start + offset]
      return [8, 13, 18, 23].contains(offset)
        ? byte == Self.dash : Character(Unicode.Scalar(byte)).isHexDigit
    }
  }
}

extension UInt8 {
  fileprivate var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}
