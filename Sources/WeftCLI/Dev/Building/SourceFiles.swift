/// A package's sources at one moment.
///
/// Comparing two of these works on every file system, and however an editor saves.
struct SourceFiles: Equatable, Sendable {
  private struct Version: Equatable {
    let modified: Date?
    let size: Int?
  }

  /// How long to wait for an editor to finish a file, or for a checkout to reach the next one.
  private static let settlingTime = Duration.milliseconds(40)
  private static let ignoredFolders: Set<String> = ["Tests", "node_modules"]
  /// What is watched outside `Sources`, where the app may keep data too.
  private static let extensions = [".swift", ".css", ".js", ".mjs"]

  private let package: String
  /// The version of each file, by its absolute path.
  private var versions: [String: Version] = [:]

  /// Reads the folder at the absolute path `package`.
  init(in package: String) {
    self.package = package
    add(folder: "")
  }

  var stylesheets: [String] { versions.keys.filter(Self.isStylesheet) }

  /// The time between scans. It grows with the package, so that a large one does not keep a core
  /// busy.
  private var interval: Duration { .milliseconds(min(max(200, 2 * versions.count), 2000)) }

  /// Waits until the sources differ from these, and have come to rest.
  func changed() async throws -> SourceFiles {
    var last = self
    while true {
      try await Task.sleep(for: last == self ? interval : Self.settlingTime)
      let next = await offload { SourceFiles(in: package) }
      if next == last, next != self { return next }
      last = next
    }
  }

  func changes(since earlier: SourceFiles) -> (stylesheets: [String], needsBuild: Bool) {
    let paths = Set(versions.keys).union(earlier.versions.keys)
      .filter { versions[$0] != earlier.versions[$0] }
    return (Array(paths.filter(Self.isStylesheet)), !paths.allSatisfy(Self.isStylesheet))
  }

  private static func isStylesheet(_ path: String) -> Bool { path.hasSuffix(".css") }

  private mutating func add(folder: String) {
    let files = FileManager.default
    let names = (try? files.contentsOfDirectory(atPath: "\(package)/\(folder)")) ?? []
    // A package within this one is watched by itself, if the app depends on it.
    if !folder.isEmpty, !folder.hasPrefix("Sources/"), names.contains("Package.swift") { return }
    for name in names {
      let path = folder + name
      let absolutePath = "\(package)/\(folder)\(name)"
      let isScratch = name.hasPrefix(".") || name.hasPrefix("#") || name.hasSuffix("~")
      guard !isScratch, let attributes = try? files.attributesOfItem(atPath: absolutePath) else {
        continue
      }
      if attributes[.type] as? FileAttributeType == .typeDirectory {
        if !Self.ignoredFolders.contains(path) { add(folder: path + "/") }
      } else if path.hasPrefix("Sources/") || Self.extensions.contains(where: name.hasSuffix) {
        versions[absolutePath] = Version(
          modified: attributes[.modificationDate] as? Date, size: attributes[.size] as? Int)
      }
    }
  }
}
