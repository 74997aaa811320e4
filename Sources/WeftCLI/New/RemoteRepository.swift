import Weft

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
