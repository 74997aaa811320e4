/// Fills in the ``Flag`` properties of some values from command-line arguments.
package struct FlagParser {
  private let flags: [(name: String, flag: any AnyFlag)]

  package init(declaredIn owners: [Any]) {
    flags = owners.flatMap { Mirror(reflecting: $0).children }.compactMap { property in
      guard let label = property.label, let flag = property.value as? any AnyFlag else {
        return nil
      }
      return (Self.name(ofProperty: label), flag)
    }
  }

  /// Accepts `--name value` and `--name=value`. The last of a repeated flag counts.
  func parse(_ arguments: [String]) throws(UsageError) {
    guard let stray = try operands(parsing: arguments).first else { return }
    throw Self.unknownFlag(stray)
  }

  /// Like ``parse(_:)``, but returns the arguments that are not flags, and all after `--`.
  package func operands(parsing arguments: [String]) throws(UsageError) -> [String] {
    var operands: [String] = []
    var remaining = arguments[...]
    while let argument = remaining.popFirst() {
      if argument == "--" { return operands + remaining }
      guard argument.hasPrefix("-") else {
        operands.append(argument)
        continue
      }
      let name = String(argument.prefix { $0 != "=" })
      let matches = flags.filter { $0.name == name.lowercased() }.map(\.flag)
      guard let type = matches.first?.valueType else { throw Self.unknownFlag(name) }

      let text: String
      if name != argument {
        text = String(argument.dropFirst(name.count + 1))
      } else if type == Bool.self {
        text = "true"
      } else if let next = remaining.popFirst(), !next.hasPrefix("--") {
        text = next
      } else {
        throw UsageError(description: "\(name) needs a value.")
      }
      guard matches.allSatisfy({ $0.set(text) }) else {
        throw UsageError(
          description: "\(name) takes \(Self.noun(for: type)), not \(text.debugDescription).")
      }
    }
    return operands
  }

  package func help(program: String) -> String {
    let rows =
      flags.map { name, flag in
        (
          flag.valueType == Bool.self ? name : "\(name) VALUE",
          flag.help + (flag.defaultText.map { " Default: \($0)." } ?? "")
        )
      } + [("--help", "Show this text.")]
    return "Usage: \(program) [flags]\n\n\(Self.columns(rows))"
  }

  /// Indented lines of a name and its explanation, with the explanations aligned.
  package static func columns(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count))  \($1)" }
      .joined(separator: "\n")
  }

  private static func unknownFlag(_ name: String) -> UsageError {
    UsageError(description: "\(name) is not a flag. Run with --help to list them.")
  }

  /// `_redisURL` becomes `--redis-url`.
  private static func name(ofProperty label: String) -> String {
    let words = label.dropFirst().replacing(#/([a-z0-9])([A-Z])/#) { "\($0.1)-\($0.2)" }
    return "--\(words.lowercased())"
  }

  private static func noun(for type: Any.Type) -> String {
    switch type {
    case is any BinaryInteger.Type: "a whole number"
    case is any BinaryFloatingPoint.Type: "a number"
    case is Bool.Type: "true or false"
    case let choices as any CaseIterable.Type: "one of \(names(of: choices))"
    default: "a value of type \(type)"
    }
  }

  private static func names(of choices: (some CaseIterable).Type) -> String {
    choices.allCases.map { "\($0)" }.joined(separator: ", ")
  }
}

/// A mistake on the command line.
package struct UsageError: Error, CustomStringConvertible {
  package let description: String

  package init(description: String) {
    self.description = description
  }
}
