/// Puts a log's entries into words, one after another.
package struct Narrator {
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
  package mutating func narrate(_ entry: PatchLog.Entry) -> Line? {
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
    case .read, .firstValue:
      return nil
    }
  }
}

extension PatchLog {
  /// The log for people: what happened at what time, and what each step changed.
  public var transcript: String {
    var narrator = Narrator()
    var lines = ["Page \(url)"]
    for entry in entries {
      let seconds =
        "\(entry.milliseconds / 1000).\(String(1000 + entry.milliseconds % 1000).dropFirst())"
      switch narrator.narrate(entry) {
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
