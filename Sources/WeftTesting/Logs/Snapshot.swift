import Foundation

/// A patch log or a saved state that is kept beside a test.
struct Snapshot {
  private static let advice = "To record it, run the test with WEFT_RECORD=1 and commit the file."

  let file: URL
  let variables: [String: String]

  private var path: String { file.path(percentEncoded: false) }

  /// Writes the file if that is due, and returns whether it was. Throws if it is missing otherwise.
  func recordIfDue(replacing: Bool = true, _ bytes: () throws -> [UInt8]) throws -> Bool {
    let exists = FileManager.default.fileExists(atPath: path)
    if exists ? replacing && isSet("WEFT_RECORD") : isSet("WEFT_RECORD") || !isSet("CI") {
      try FileManager.default.createDirectory(
        at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      try Data(bytes()).write(to: file, options: .atomic)
      print("Recorded the snapshot \(path). Read it before you commit it.")
      return true
    }
    guard exists else { throw Problem("The snapshot \(path) is missing. \(Self.advice)") }
    return false
  }

  func check(_ actual: PatchLog) throws {
    if try recordIfDue({ actual.bytes }) { return }
    let expected: PatchLog
    do { expected = try PatchLog(contentsOfFile: path) } catch {
      throw Problem("\(error)\n\(Self.advice)")
    }
    let actual = expected.version == 1 ? actual.withPaths(ofVersion1: expected) : actual
    // By bytes, since strings that differ only in their Unicode form compare as equal.
    if !expected.isTruncated,
      try expected.bytes == actual.bytes || expected.meaning == actual.meaning
    {
      return
    }
    let (before, after) = (expected.transcript, actual.transcript)
    let difference =
      before == after
      ? "  The changes read the same, but listeners, timers or node ids differ."
      : lineDiff(
        from: before.components(separatedBy: "\n"), to: after.components(separatedBy: "\n"))
    throw Problem(
      "The run differs from \(path) (- snapshot, + this run):\n\(difference)\n"
        + "If that is intended, the snapshot is out of date. \(Self.advice)")
  }

  private func isSet(_ variable: String) -> Bool {
    !["", "0", "false", "no"].contains(variables[variable]?.squeezed.lowercased() ?? "")
  }
}

extension PatchLog {
  /// The log's bytes, with the nodes that each mount makes in place of its templates. How those are
  /// cut is Weft's own affair, and may change between releases.
  fileprivate var meaning: [UInt8] {
    get throws {
      func part(_ node: HTMLNode) -> MountItem.Part {
        guard let name = node.name else { return .text(node.text) }
        let attributes = node.attributes.sorted { $0.name < $1.name }.flatMap {
          [$0.name, $0.value]
        }
        return .element(name: name, attributes: attributes, children: node.children.map(part))
      }
      let page = MemoryDOM()
      var log = PatchLog(url: url, start: start, version: version)
      for var entry in entries {
        if var frame = entry.frame {
          frame.operations = try frame.operations.map { operation in
            try page.apply(operation)
            guard case .mount(let parent, let previous, _) = operation else { return operation }
            let whole = MountItem.definition(id: 0, parts: page.lastMount.nodes.map(part))
            return .mount(parent: parent, after: previous, content: [whole])
          }
          entry.kind = .frame(frame)
        }
        log.append(entry)
      }
      return log.bytes
    }
  }

  /// Returns this log in version 1, with the paths that `old` has for the same events and values.
  ///
  /// Only a mounted tree can translate a path. An event still has to reach the same node of the same
  /// page, since node ids and frames are compared.
  fileprivate func withPaths(ofVersion1 old: PatchLog) -> PatchLog {
    var log = PatchLog(url: url, start: start, version: 1)
    for (index, var entry) in entries.enumerated() {
      switch (entry.kind, old.entries.dropFirst(index).first?.kind) {
      case (.event(let event, _?), .event(let oldEvent, let path?)?) where event == oldEvent:
        entry.kind = .event(event, path: path)
      case (.received(let value, _), .received(let oldValue, let path)?) where value == oldValue:
        entry.kind = .received(value, path: path)
      default:
        break
      }
      log.append(entry)
    }
    return log
  }
}
