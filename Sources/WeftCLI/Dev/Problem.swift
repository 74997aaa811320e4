/// What went wrong with a build or with the app, as tabs show it.
struct Problem: Error, Encodable, Sendable {
  let id = UUID()
  let title: String
  let output: String
  /// Whether the app has recovered since. A page that loads later does not show such a problem.
  let isPast: Bool

  init(_ title: String, output lines: some Sequence<String>, isPast: Bool = false) {
    self.title = title
    self.isPast = isPast
    output = lines.joined(separator: "\n")
  }
}

extension Problem {
  /// Picks the compiler's errors out of a failed build's output, each once and with its excerpt.
  ///
  /// Where no error names a line, as from the linker or SwiftPM, it takes the output's end.
  init(buildOutput: [String]) {
    let folder = FileManager.default.currentDirectoryPath + "/"
    let lines = buildOutput.filter { $0.prefixMatch(of: #/\[\d+\/\d+\] |Building for /#) == nil }
      .map { $0.replacing(folder, with: "") }

    var diagnostics: [[String]] = []
    for line in lines where !line.isEmpty {
      if diagnostics.isEmpty || line.prefixMatch(of: #/(\S.*:\d+: )?(error|warning): /#) != nil {
        diagnostics.append([])
      }
      diagnostics[diagnostics.count - 1].append(line)
    }
    var seen: Set<String> = []
    let errors = diagnostics.filter {
      $0[0].contains(#/:\d+:\d+: error: /#) && seen.insert($0[0]).inserted
    }
    self.init(
      "The build failed",
      output: errors.isEmpty
        ? Array(lines.suffix(40)) : Array(errors.map(Self.withRemedy).joined(separator: [""])))
  }

  /// Adds what to write instead to the errors that SwiftUI's habits with tasks and actors cause.
  private static func withRemedy(_ error: [String]) -> [String] {
    func mentions(_ signs: String...) -> Bool { signs.contains { error[0].contains($0) } }
    if mentions("SendingClosureRisksDataRace", "passing closure as a 'sending' parameter") {
      return error + [
        "Weft: `Task { }` would leave the tab's thread. Write `await` in the action itself, use `.task`, "
          + "or keep a `TaskScope` in `@State` or in the model and call `tasks.start { }`."
      ]
    }
    if mentions("IsolatedConformances", "ConformanceIsolation", "main actor-isolated") {
      return error + [
        "Weft: views and models run on their tab's thread, not on the main actor. Remove `@MainActor`, "
          + "or under default isolation mark the type `nonisolated`."
      ]
    }
    return error
  }
}
