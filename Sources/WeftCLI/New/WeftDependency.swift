/// How a new package's manifest names Weft.
struct WeftDependency {
  /// The arguments of `.package(…)`.
  let arguments: String
  /// What SwiftPM calls the package: the last part of its location.
  let identity: String
  /// Which Weft this is, to follow the word "Weft".
  let summary: String
  /// Where Weft is, unless SwiftPM fetches it.
  private(set) var path: String?

  /// A relative path is taken from the working directory, and written relative to `package`.
  init(at location: String, forPackageIn package: URL) async throws {
    let isURL = location.contains("://") || location.prefixMatch(of: #/[^\/]+:/#) != nil
    guard !isURL else {
      try await self.init(url: location)
      return
    }
    let path = NSString(string: location).expandingTildeInPath
    let folder = URL(filePath: path).standardizedFileURL
    func has(_ name: String) -> Bool {
      FileManager.default.fileExists(atPath: folder.appending(path: name).path)
    }
    if has("Package.swift"), has("Sources/Weft") {
      self.init(path: path.hasPrefix("/") ? folder.path : Self.path(from: package, to: folder))
    } else if has("HEAD"), has("objects") {
      try await self.init(url: "file://" + folder.path)
    } else {
      throw Failure(
        "\(location) is not a checkout of Weft. Give --weft the folder that has Weft's "
          + "Package.swift, or a git URL.")
    }
  }

  private init(path: String) {
    arguments = "path: \(path.debugDescription)"
    identity = Self.identity(of: path)
    summary = "at \(path)"
    self.path = path
  }

  private init(url given: String) async throws {
    let url = given.replacing(#/\/+$/#, with: "")
    let repository = try await RemoteRepository(url: url)
    let requirement: (label: String, value: String, noun: String)
    if let version = repository.latestVersion {
      requirement = ("from", version, "version")
    } else if let branch = repository.defaultBranch {
      requirement = ("branch", branch, "branch")
    } else {
      throw Failure("\(url) has no version tag and no default branch. Is it Weft's repository?")
    }
    arguments =
      "url: \(url.debugDescription), \(requirement.label): \(requirement.value.debugDescription)"
    identity = Self.identity(of: url)
    summary = "from \(requirement.noun) \(requirement.value)"
  }

  private static func identity(of location: String) -> String {
    let name = location.split { $0 == "/" || $0 == ":" }.last ?? ""
    return String(name.hasSuffix(".git") ? name.dropLast(".git".count) : name)
  }

  /// The last step is always `target`'s own name, since SwiftPM knows the package by it.
  private static func path(from origin: URL, to target: URL) -> String {
    let from = realComponents(of: origin)
    let to = realComponents(of: target.deletingLastPathComponent())
    let shared = zip(from, to).prefix { $0 == $1 }.count
    let steps = Array(repeating: "..", count: from.count - shared) + to[shared...]
    return (steps + [target.lastPathComponent]).joined(separator: "/")
  }

  /// Follows links as far as the path exists.
  private static func realComponents(of url: URL) -> [String] {
    FileManager.default.fileExists(atPath: url.path)
      ? url.resolvingSymlinksInPath().pathComponents
      : realComponents(of: url.deletingLastPathComponent()) + [url.lastPathComponent]
  }
}

/// What a git repository offers to depend on.
struct RemoteRepository {
  /// The highest tag such as `1.2.3` or `v1.2.3`, without the `v`. Pre-releases do not count.
  let latestVersion: String?
  let defaultBranch: String?

  init(url: String) async throws {
    // A child is in the background, where a prompt for a password would hang it.
    let (ending, lines) = try await Subprocess.run(
      ["git", "ls-remote", "--symref", "--", url, "HEAD", "refs/tags/*"],
      defaults: ["GIT_TERMINAL_PROMPT": "0", "GIT_SSH_COMMAND": "ssh -oBatchMode=yes"])
    guard ending == .status(0) else {
      let cause = lines.first?.trimmingPrefix("fatal: ") ?? "git \(ending)"
      throw Failure("Cannot read \(url) (\(cause)). Check the URL, and your access to it.")
    }

    let tag = #/\trefs\/tags\/v?(\d+\.\d+\.\d+)$/#
    func numbers(_ version: String) -> [Int] { version.split(separator: ".").map { Int($0) ?? 0 } }
    latestVersion = lines.compactMap { $0.firstMatch(of: tag).map { String($0.1) } }
      .max { numbers($0).lexicographicallyPrecedes(numbers($1)) }
    defaultBranch = lines.compactMap { $0.wholeMatch(of: #/ref: refs\/heads\/(.+)\tHEAD/#) }
      .first.map { String($0.1) }
  }
}
