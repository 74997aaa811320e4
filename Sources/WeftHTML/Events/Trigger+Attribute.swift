import WeftCore

extension Trigger {
  /// The value of `data-weft-on`, such as `click keydown:ctrl+k!p`; nil for no triggers.
  package static func attributeValue(of triggers: [Trigger]) -> String? {
    guard !triggers.isEmpty else { return nil }
    return triggers.map { trigger in
      let flags =
        (trigger.preventsDefault ? "p" : "") + (trigger.stopsPropagation ? "s" : "")
        + (trigger.resetsForm ? "r" : "")
      return flags.isEmpty ? trigger.name : "\(trigger.name)!\(flags)"
    }.joined(separator: " ")
  }

  /// The triggers in a value of `data-weft-on`.
  package static func parse(_ attributeValue: String) -> [Trigger] {
    attributeValue.split(separator: " ").map { token in
      var trigger = Trigger(name: String(token.prefix { $0 != "!" }))
      let flags = token.dropFirst(trigger.name.count)
      trigger.preventsDefault = flags.contains("p")
      trigger.stopsPropagation = flags.contains("s")
      trigger.resetsForm = flags.contains("r")
      return trigger
    }
  }

  /// Percent-encodes the characters that structure the attribute.
  package static func escape(_ text: String) -> String {
    func isReserved(_ byte: UInt8) -> Bool {
      byte <= 0x21 || byte == UInt8(ascii: "%") || byte == UInt8(ascii: ":")
    }
    guard text.utf8.contains(where: isReserved) else { return text }
    let bytes = text.utf8.flatMap { byte in
      isReserved(byte) ? Array("%\(byte >> 4)\(String(byte & 15, radix: 16))".utf8) : [byte]
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
