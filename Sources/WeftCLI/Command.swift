/// One thing that `weft-cli` does. Its `@Flag` properties are its flags.
protocol Command {
  /// The words that select it, such as `log show`.
  var words: [String] { get }
  /// The names of the arguments that it needs, such as `FILE`.
  var operands: [String] { get }
  var summary: String { get }

  /// Gets exactly one value for each of ``operands``.
  func run(_ values: [String]) throws
}

extension Command {
  var synopsis: String { (words + operands).joined(separator: " ") }
}
