extension Collection<UInt8> {
  /// Returns whether these bytes, as JSON, nest no deeper than `limit`. Ask before decoding, which
  /// recurses.
  package func isJSON(noDeeperThan limit: Int) -> Bool {
    var depth = 0
    var isInString = false
    var isEscaped = false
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

extension EnvironmentValues {
  private enum JSONDepthKey: EnvironmentKey {
    static var defaultValue: Int { 64 }
  }

  /// How deeply the JSON that a client sends may nest. An app's `Limits` set it.
  package var jsonDepthLimit: Int {
    get { self[JSONDepthKey.self] }
    set { self[JSONDepthKey.self] = newValue }
  }
}
