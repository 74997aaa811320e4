import Foundation

/// Runs `swift`. A command that fails throws its output as a ``Problem``.
enum SwiftPM {
  @discardableResult
  static func run(
    _ arguments: [String], onLine: @escaping @Sendable (String) -> Void = { _ in }
  ) async throws -> [String] {
    let (ending, lines) = try await Subprocess.run(["swift"] + arguments, onLine: onLine)
    if ending == .status(127) { throw Failure("Cannot find swift. Add its folder to PATH.") }
    guard ending == .status(0) else { throw Problem(buildOutput: lines) }
    return lines
  }

  /// Runs a command that prints one JSON object.
  static func read<Value: Decodable>(_ type: Value.Type, from arguments: [String]) async throws
    -> Value
  {
    // Warnings may come before or after.
    let json = try await run(arguments).drop { $0 != "{" }.prefix { $0 != "}" }.joined() + "}"
    return try JSONDecoder().decode(type, from: Data(json.utf8))
  }
}
