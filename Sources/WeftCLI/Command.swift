/// One thing that `weft-cli` does. Its `@Flag` properties are its flags.
protocol Command {
  /// The words that select it, such as `log show`.
  var words: [String] { get }
  /// The names of the arguments that it needs, such as `FILE`.
  var operands: [String] { get }
  /// The name of what may follow `--`, if the command passes that on.
  var passedOn: String? { get }
  var summary: String { get }

  /// Runs the command with one value for each of ``operands``, followed by any that are passed on.
  func run(_ values: [String]) async throws
}

extension Command {
  var passedOn: String? { nil }
  var synopsis: String { (words + operands).joined(separator: " ") }
}

/// Why a command that was well formed could not be carried out.
struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) {
    self.description = description
  }
}
