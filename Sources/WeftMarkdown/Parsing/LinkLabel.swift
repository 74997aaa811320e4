/// A text in square brackets, which may refer to a link definition or begin one.
struct LinkLabel: Hashable {
  private let text: [UInt8]
  /// Whether a colon follows, as in `[name]: /path`.
  let mayDefine: Bool

  /// Labels that match each other have the same key. So do a few that do not.
  var key: String {
    // Going through both cases makes ß and ss the same, as Unicode's case folding does.
    let folded = String(decoding: text, as: UTF8.self).lowercased().uppercased().unicodeScalars
    return String(folded.filter { $0.properties.isAlphabetic || $0.properties.numericType != nil })
  }

  /// A paragraph that is a link if the label is defined. There is none if a `>` in the label may be
  /// the mark of a quote that the label runs through.
  var reference: [UInt8]? {
    let oneLine = text.map { $0 == 0x0A || $0 == 0x0D ? 0x20 : $0 }
    if oneLine != text, text.contains(UInt8(ascii: ">")) { return nil }
    return Array("[x][".utf8) + oneLine + "]\n\n".utf8
  }

  /// Returns all that could be labels, even in code.
  static func all(in text: Slice<UnsafeBufferPointer<UInt8>>) -> Set<LinkLabel> {
    var labels: Set<LinkLabel> = []
    var start: Int?
    var index = text.startIndex
    while index < text.endIndex {
      switch text[index] {
      case UInt8(ascii: "\\"):
        index += 1
      case UInt8(ascii: "["):
        start = index + 1
      case UInt8(ascii: "]"):
        guard let first = start.take() else { break }
        let next = text[(index + 1)...].first
        labels.insert(
          LinkLabel(text: Array(text[first..<index]), mayDefine: next == UInt8(ascii: ":")))
      default:
        break
      }
      index += 1
    }
    return labels
  }
}
