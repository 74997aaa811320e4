/// Puts a log's entries into words, one after another.
package struct LogDescriber {
  /// An event, a timer, or a value from outside the tab.
  package struct Cause: CustomStringConvertible {
    package let action: String
    /// The stable path of the handler that ran.
    package var handler: String?

    package var description: String { action + (handler.map { " → \($0)" } ?? "") }
  }

  package enum Line {
    case cause(Cause)
    case step(Int, [Patch])
  }

  /// The page after the entries so far.
  package let page = MemoryDOM()
  private var stepCount = 0

  package init() {}

  /// Returns nil for an entry that is of no interest to a reader.
  package mutating func describe(_ entry: PatchLog.Entry) -> Line? {
    switch entry.kind {
    case .frame(let frame):
      stepCount += 1
      return .step(stepCount - 1, frame.operations.compactMap { try? page.applyAndDescribe($0) })
    case .event(let event, let path):
      let target = page.nodes[event.node]?.quotedSummary ?? "a node that is gone"
      let values = event.values.map(\.debugDescription).joined(separator: ", ")
      let action = "\(event.name) on \(target)" + (values.isEmpty ? "" : " with \(values)")
      return .cause(Cause(action: path == nil ? "\(action), dropped" : action, handler: path))
    case .wake:
      return .cause(Cause(action: "a timer fires"))
    case .received(let receipt, let path):
      return .cause(Cause(action: "\(receipt.source) delivers \(receipt.json)", handler: path))
    case .answer(let answer):
      guard answer.call != nil, stepCount > 0 else { return nil }
      let verb = answer.errorType == nil ? "answers" : "throws"
      return .cause(Cause(action: "\(answer.source) \(verb)"))
    case .failure(let words):
      return .cause(Cause(action: "the page fails with \(words)"))
    case .read, .firstValue:
      return nil
    }
  }
}

extension PatchLog {
  /// The log for people: what happened at what time, and what each step changed.
  public var transcript: String {
    var describer = LogDescriber()
    var lines = ["Page \(url)"]
    for entry in entries {
      let seconds =
        "\(entry.milliseconds / 1000).\(String(1000 + entry.milliseconds % 1000).dropFirst())"
      switch describer.describe(entry) {
      case .cause(let cause):
        lines.append("\(seconds) s  \(cause)")
      case .step(let number, let patches):
        lines.append("  step \(number)\(patches.isEmpty ? ": no change" : "")")
        lines += patches.flatMap { $0.description.split(separator: "\n").map { "    \($0)" } }
      case nil:
        break
      }
    }
    if isTruncated { lines.append("The log is cut off here.") }
    // A log holds visitors' text, which must not steer the reader's terminal.
    return lines.map(\.printableLine).joined(separator: "\n")
  }
}

extension String {
  /// The text without the characters that could steer a terminal or reorder a line. Tabs and line
  /// feeds stay.
  package var printable: String {
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      let isControl = scalar.properties.generalCategory == .control
      let isOverride =
        ("\u{202A}"..."\u{202E}").contains(scalar) || ("\u{2066}"..."\u{2069}").contains(scalar)
      return (isControl && scalar != "\n" && scalar != "\t") || isOverride ? "\u{FFFD}" : scalar
    }
    return String(UnicodeScalarView(scalars))
  }

  /// The printable text on one line.
  package var printableLine: String {
    String(UnicodeScalarView(printable.unicodeScalars.map { $0 < " " ? "\u{FFFD}" : $0 }))
  }
}
