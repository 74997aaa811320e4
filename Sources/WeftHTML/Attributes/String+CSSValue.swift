extension String {
  /// Whether this can be the name of a CSS property, a custom one included.
  var isCSSName: Bool {
    var name = self
    return name.withUTF8 {
      !$0.isEmpty
        && $0.allSatisfy { byte in
          (0x61...0x7A).contains(byte | 0x20) || (0x30...0x39).contains(byte) || byte >= 0x80
            || byte == UInt8(ascii: "-") || byte == UInt8(ascii: "_")
        }
    }
  }

  /// This value in a form that neither starts another declaration nor swallows the next one.
  /// Whatever could do so is escaped, and open strings and brackets are closed.
  var confinedCSSValue: String {
    // Brackets that pair up, as those of `var(--x)` do, need no care.
    var depth = 0
    var text = self
    let isPlain = text.withUTF8 { bytes in
      bytes.allSatisfy { byte in
        switch Unicode.Scalar(byte) {
        case "(": depth += 1
        case ")": depth -= 1
        case ";", "{", "}", "[", "]", "\"", "'", "\\", "*": return false
        default: break
        }
        return depth >= 0
      } && depth == 0
    }
    guard !isPlain else { return self }

    var bytes: [UInt8] = []
    var closers: [Unicode.Scalar] = []
    var rest = utf8[...]
    func escape(_ byte: UInt8) { bytes += "\\\(String(byte, radix: 16)) ".utf8 }

    while let byte = rest.popFirst() {
      let character = Unicode.Scalar(byte)
      let isInString = closers.last == "\"" || closers.last == "'"
      switch character {
      case "\\":
        let next = rest.popFirst() ?? byte
        if next >= 0x80 || String(Unicode.Scalar(next)).isCSSName {
          bytes += [byte, next]
        } else {
          escape(next)
        }
      case _ where character == closers.last:
        bytes.append(UInt8(ascii: closers.removeLast()))
      // In an unquoted `url(`, a browser sees no string, and ends at the first bracket.
      case "(", "[", "\"", "'", "\n", "\r", "\u{C}":
        guard !isInString else {
          escape(byte)
          continue
        }
        bytes.append(byte)
        if byte > 0x20 {
          closers.append(character == "(" ? ")" : character == "[" ? "]" : character)
        }
      case ";", "{", "}", ")", "]": escape(byte)
      case "*" where bytes.last == UInt8(ascii: "/"): escape(byte)
      default: bytes.append(byte)
      }
    }
    return String(decoding: bytes + closers.reversed().map(UInt8.init(ascii:)), as: UTF8.self)
  }
}
