import Foundation
import Weft

/// Builds the app in the working directory.
actor Builder {
  private struct PackageSummary: Decodable {
    struct Product: Decodable {
      let name: String
      /// Has one key, such as `executable`.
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
