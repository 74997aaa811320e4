extension HTMLNode {
  /// The markup of this node's children. With `isLive` it keeps the marks that the client needs.
  package func innerHTML(isLive: Bool = false, in context: ParserContext = .html) -> String {
    var writer = MarkupWriter(isLive: isLive)
    for child in children { writer.write(child, in: context) }
    return String(decoding: writer.bytes, as: UTF8.self)
  }

  package func outerHTML() -> String {
    var writer = MarkupWriter(isLive: false)
    writer.write(self, in: .html)
    return String(decoding: writer.bytes, as: UTF8.self)
  }
}

/// Writes nodes so that an HTML parser reads back the same text and the same elements.
private struct MarkupWriter {
  let isLive: Bool
  var bytes: [UInt8] = []

  mutating func write(_ node: HTMLNode, in context: ParserContext) {
    guard let name = node.name else {
      if let raw = context.rawText(node.text) { bytes += raw.utf8 } else { escape(node.text) }
      return
    }
    guard !context.isRaw else { return }
    let markup = node.attribute(ReservedAttribute.markup)
    bytes += "<\(name)".utf8
    for (name, value) in node.attributes where name != ReservedAttribute.markup {
      bytes += " \(name)=\"".utf8
      escape(value, inAttribute: true)
      bytes.append(UInt8(ascii: "\""))
    }
    if isLive, markup != nil { bytes += " \(ReservedAttribute.markup)=\"\"".utf8 }
    bytes.append(UInt8(ascii: ">"))

    let lowercased = name.lowercased()
    if context.isVoid(lowercased) { return }
    let contentStart = bytes.count
    if let markup { bytes += markup.utf8 }
    let inner = context.inside(lowercased)
    for child in node.children { write(child, in: inner) }
    if context.dropsLeadingNewline(in: lowercased), bytes[contentStart...].first == 0x0A {
      bytes.insert(0x0A, at: contentStart)
    }
    bytes += "</\(name)>".utf8
  }

  private mutating func escape(_ text: String, inAttribute: Bool = false) {
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "&"): bytes += "&amp;".utf8
      case UInt8(ascii: "<"): bytes += "&lt;".utf8
      case UInt8(ascii: ">"): bytes += "&gt;".utf8
      case UInt8(ascii: "\"") where inAttribute: bytes += "&quot;".utf8
      // A parser turns a bare CR into LF. NUL cannot be written at all, so patches replace it too.
      case 0x0D: bytes += "&#13;".utf8
      case 0x00: bytes += "\u{FFFD}".utf8
      default: bytes.append(byte)
      }
    }
  }
}
