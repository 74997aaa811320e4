/// Finds the packages that can be edited: the app's, and those that it reaches by `.package(path:)`.
///
/// It reads manifests one by one, since SwiftPM gives no graph while any of them is broken.
actor LocalPackages {
  private struct Manifest: Decodable {
    struct Dependency: Decodable {
      struct Location: Decodable {
        let path: String
      }

      let fileSystem: [Location]?
    }

    let dependencies: [Dependency]
  }

  /// For each folder, the last manifest that could be read and the folders that it names.
  private var known: [String: (manifest: Data, dependencies: [String])] = [:]

  /// Returns the absolute paths of the packages, some of which may not exist.
  func folders() async -> Set<String> {
    var found: Set<String> = []
    var pending = [FileManager.default.currentDirectoryPath]
    while let folder = pending.popLast() {
      if found.insert(folder).inserted { pending += await dependencies(of: folder) }
    }
    return found
  }

  private func dependencies(of folder: String) async -> [String] {
    // Whatever goes wrong here, the build that follows reports.
    if let text = FileManager.default.contents(atPath: folder + "/Package.swift"),
      text != known[folder]?.manifest,
      let manifest = try? await SwiftPM.read(
        Manifest.self, from: ["package", "--package-path", folder, "dump-package"])
    {
      known[folder] = (text, manifest.dependencies.flatMap { $0.fileSystem ?? [] }.map(\.path))
    }
    return known[folder]?.dependencies ?? []
  }
}
