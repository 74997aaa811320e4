/// Picks the command that the arguments name, and runs it.
@main enum CommandLineTool {
  private static var commands: [any Command] {
    [New(), Dev(), Strings(), LogShow(), LogHTML(), LogTest()]
  }

  static func main() async {
    // A reader that has seen enough, such as `head`, then shows as an error from `write`.
    signal(SIGPIPE, SIG_IGN)
    do {
      try await run(Array(CommandLine.arguments.dropFirst()))
    } catch {
      Console.note("\(error)")
      exit(error is UsageError ? 2 : 1)
    }
  }

  private static func run(_ arguments: [String]) async throws {
    let wantsHelp = arguments.prefix { $0 != "--" }.contains { $0 == "--help" || $0 == "-h" }
    guard let command = commands.first(where: { arguments.starts(with: $0.words) }) else {
      if wantsHelp || arguments.isEmpty { return try Console.print(overview) }
      let given = arguments.prefix(2).joined(separator: " ")
      let near = commands.filter { $0.words.first == arguments.first }.map(\.synopsis)
      let remedy =
        near.isEmpty ? "Run with --help to list them" : "Use \(near.joined(separator: " or "))"
      throw UsageError(
        description: "\(given.debugDescription) is not a command. \(remedy).")
    }

    let parser = FlagParser(declaredIn: [command])
    let usage = "weft-cli \(command.synopsis)"
    if wantsHelp {
      let note = command.passedOn.map { "\n\nWhat follows -- is passed on as \($0)." } ?? ""
      return try Console.print("\(command.summary)\n\n\(parser.help(program: usage))\(note)")
    }
    let own = command.passedOn == nil ? arguments[...] : arguments.prefix { $0 != "--" }
    let values = try parser.operands(parsing: Array(own.dropFirst(command.words.count)))
    if let missing = command.operands.dropFirst(values.count).first {
      throw UsageError(description: "\(missing) is missing. Usage: \(usage)")
    }
    if let extra = values.dropFirst(command.operands.count).first {
      throw UsageError(description: "\(extra.debugDescription) is one too many. Usage: \(usage)")
    }
    try await command.run(values + arguments.dropFirst(own.count + 1))
  }

  private static var overview: String {
    let rows = commands.map { ($0.synopsis, $0.summary) }
    return """
      Usage: weft-cli COMMAND [flags]

      \(FlagParser.columns(rows))

      Add --help to a command to list its flags.
      """
  }
}
