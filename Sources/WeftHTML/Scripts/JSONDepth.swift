extension Collection<UInt8> {
  /// Whether these bytes, as JSON, nest no deeper than `limit`. Ask before decoding, which recurses.
  package func isJSON(noDeeperThan limit: Int) -> Bool {
    var (depth, isInString, isEscaped) = (0, false, false)
    for byte in self {
      switch Unicode.Scalar(byte) {
      // A decoder would take such text for UTF-16, and find other strings and brackets in it.
      case "\0": return false
      case _ where isEscaped: isEscaped = false
      case "\\": isEscaped = true
      case "\"": isInString.toggle()
      case _ where isInString: break
      case "[", "{":
        depth += 1
        if depth > limit { return false }
      case "]", "}": depth -= 1
      default: break
      }
    }
    return true
  }
}
