/// Builds the app in the working directory.
actor Builder {
  private struct PackageSummary: Decodable {
    struct Product: Decodable {
      let name: String
      /// This dictionary has one key, such as `executable`.
      let type: [String: [String]?]
    }

    let products: [Product]
  }

  private let wanted: String?
  private var chosen: (product: String, manifest: Data?)?

  /// Without a `product`, the package must have just one executable.
  init(product: String?) {
    wanted = product
  }

  /// Returns the executable's path.
  ///
  /// - Throws: A ``Problem`` for whatever an edit can mend.
  func build() async throws -> String {
    let product = try await product()
    try await SwiftPM.run(["build", "--product", product]) { try? Console.print($0) }
    return ".build/debug/\(product)"
  }

  private func product() async throws -> String {
    let manifest = FileManager.default.contents(atPath: "Package.swift")
    if let chosen, chosen.manifest == manifest { return chosen.product }
    let product = try choose(from: await executables())
    chosen = (product, manifest)
    return product
  }

  private func executables() async throws -> [String] {
    do {
      let describe = ["package", "describe", "--type", "json"]
      return try await SwiftPM.read(PackageSummary.self, from: describe).products
        .filter { $0.type.keys.contains("executable") }.map(\.name).sorted()
    } catch let problem as Problem {
      try? Console.print(problem.output)
      throw problem
    }
  }

  private func choose(from executables: [String]) throws -> String {
    let candidates = executables.filter { wanted == nil || $0 == wanted }
    if candidates.count == 1 { return candidates[0] }
    guard !executables.isEmpty else {
      throw Failure("This package has no executable. Add an .executableTarget to Package.swift.")
    }
    let mistake = wanted.map { "no executable \($0.debugDescription)" } ?? "several executables"
    throw UsageError(
      description: "This package has \(mistake). "
        + "Give --product one of \(executables.joined(separator: ", ")).")
  }
}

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
