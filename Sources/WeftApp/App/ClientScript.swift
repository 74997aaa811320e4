/// The browser client and its optional modules. Their paths hold a hash of them all, so browsers
/// may keep them for good, and never mix two versions.
package enum ClientScript {
  private static let scripts = clientBundles.map { name, text in
    (
      name: name,
      asset: Asset(
        bytes: text.withUTF8Buffer(Array.init), contentType: "text/javascript; charset=utf-8",
        cacheControl: "public, max-age=31536000, immutable")
    )
  }
  private static let prefix = {
    let hash = Hash.sha256(scripts.flatMap(\.asset.hash.utf8)).prefix(12)
    return "/_weft/client.\(hash.map { String($0 % 36, radix: 36) }.joined())."
  }()

  static let historyPath = prefix + "history.js"
  /// The file name of the client for islands.
  package static let islandName = String(prefix.trimmingPrefix("/_weft/")) + "island.js"

  /// The client's path in a page. It also holds the hash of the app's scripts, so that a change to
  /// those makes a page as outdated as a change to the client does.
  static func path(for shell: DocumentShell) -> String {
    shell.scriptsHash.isEmpty ? prefix + "js" : "\(prefix.dropLast())-\(shell.scriptsHash).js"
  }

  /// The file name that the hello of a page in `shell` gives.
  package static func name(for shell: DocumentShell) -> String {
    String(path(for: shell).trimmingPrefix("/_weft/"))
  }

  /// Whether `name` is the file name of this build's client, for pages in `shell` or for islands.
  static func isCurrent(_ name: String, for shell: DocumentShell) -> Bool {
    name == islandName || name == self.name(for: shell)
  }

  /// The script that `request` asks for, if it asks for one.
  static func response(to request: Request) -> Response? {
    guard request.path.hasPrefix(prefix.dropLast()) else { return nil }
    // A client is the same whatever the app's scripts are, and both clients have the same modules.
    let parts = request.path.split(separator: ".").dropFirst(2)
    guard parts.last == "js" else { return nil }
    return scripts.first { $0.name == parts.dropLast().last ?? "main" }?.asset.response(to: request)
  }
}
