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
      output: errors.isEmpty ? Array(lines.suffix(40)) : Array(errors.joined(separator: [""])))
  }
}
