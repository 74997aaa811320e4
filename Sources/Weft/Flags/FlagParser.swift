/// A mistake on the command line.
struct UsageError: Error, CustomStringConvertible {
  let description: String
}

/// Fills in the ``Flag`` properties of some values from command-line arguments.
struct FlagParser {
  private let flags: [(name: String, flag: any AnyFlag)]

  init(declaredIn owners: [Any]) {
    flags = owners.flatMap { Mirror(reflecting: $0).children }.compactMap { property in
      guard let label = property.label, let flag = property.value as? any AnyFlag else {
        return nil
      }
      return (Self.name(ofProperty: label), flag)
    }
  }

  /// Accepts `--name value` and `--name=value`. The last of a repeated flag counts.
  func parse(_ arguments: [String]) throws(UsageError) {
    var remaining = arguments[...]
    while let argument = remaining.popFirst() {
      let name = String(argument.prefix { $0 != "=" })
      let matches = flags.filter { $0.name == name.lowercased() }.map(\.flag)
      guard let type = matches.first?.valueType else {
        throw UsageError(description: "\(name) is not a flag. Run with --help to list them.")
      }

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
  }

  func help(program: String) -> String {
    let rows =
      flags.map { name, flag in
        (
          flag.valueType == Bool.self ? name : "\(name) VALUE",
          flag.help + (flag.defaultText.map { " Default: \($0)." } ?? "")
        )
      } + [("--help", "Show this text.")]
    let width = rows.map(\.0.count).max() ?? 0
    let lines = rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count))  \($1)" }
    return (["Usage: \(program) [flags]", ""] + lines).joined(separator: "\n")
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
    default: "a value of type \(type)"
    }
  }
}
