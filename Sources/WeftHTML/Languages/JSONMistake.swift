import WeftFoundation

extension JSONDecoder {
  private struct Anything: Decodable {}

  /// Returns about which line spoils a JSON5 text, or nil if the text only ends too soon.
  ///
  /// On Linux the decoder does not say where it failed. So this cuts the text after a bracket or
  /// a comma, closes what is open there, and searches for the first such cut that does not decode.
  func lineOfMistake(in bytes: [UInt8]) -> Int? {
    var cuts: [(end: Int, closers: String)] = []
    var closers = ""
    var isInString = false
    var isEscaped = false
    for (index, byte) in bytes.enumerated() {
      switch Unicode.Scalar(byte) {
      case _ where isEscaped: isEscaped = false
      case "\\": isEscaped = true
      case "\"": isInString.toggle()
      case _ where isInString: break
      case "{": closers = "}" + closers
      case "[": closers = "]" + closers
      case "}", "]": closers = String(closers.dropFirst())
      default: break
      }
      // A line end cannot be in a string, so a cut there finds a missing quote.
      if isInString ? byte == 0x0A : "{}[],".utf8.contains(byte) {
        cuts.append((index + 1, closers))
      }
    }
    var rest = cuts[...]
    while !rest.isEmpty {
      let middle = rest.startIndex + rest.count / 2
      let start = Data(bytes[..<cuts[middle].end] + cuts[middle].closers.utf8)
      rest =
        (try? decode(Anything.self, from: start)) == nil ? rest[..<middle] : rest[(middle + 1)...]
    }
    guard rest.startIndex < cuts.count else { return nil }
    return 1 + bytes[..<(cuts[rest.startIndex].end - 1)].count { $0 == 0x0A }
  }
}
