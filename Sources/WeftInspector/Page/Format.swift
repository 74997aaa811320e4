/// Numbers as the inspector shows them.
enum Format {
  static func count(_ count: Int, _ noun: String) -> String {
    "\(count) \(noun)\(count == 1 ? "" : "s")"
  }

  static func bytes(_ count: Int) -> String {
    switch count {
    case ..<1000: "\(count) B"
    case ..<1_000_000: "\(count / 1000).\(count / 100 % 10) kB"
    default: "\(count / 1_000_000).\(count / 100_000 % 10) MB"
    }
  }

  static func latency(_ duration: Duration) -> String {
    let tenths = Int(max(duration, .zero) / .microseconds(100))
    return tenths == 0 ? "<0.1 ms" : "\(tenths / 10).\(tenths % 10) ms"
  }

  /// Minutes and seconds, as `1:05.250`.
  static func elapsed(_ milliseconds: Int) -> String {
    "\(milliseconds / 60_000):\(pad(milliseconds / 1000 % 60, 2)).\(pad(milliseconds % 1000, 3))"
  }

  static func timeOfDay(_ milliseconds: Int) -> String {
    let seconds = milliseconds / 1000
    let parts = [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]
    return parts.map { pad($0, 2) }.joined(separator: ":") + " UTC"
  }

  private static func pad(_ number: Int, _ width: Int) -> String {
    String(repeating: "0", count: max(width - String(number).count, 0)) + String(number)
  }
}
