import WeftCrypto
import WeftHTML
import WeftHTTP
import WeftUI

/// The browser client and its optional modules. Their paths hold a hash of them all, so browsers
/// may keep them for good, and never mix two versions.
enum ClientScript {
  private static let scripts = clientBundles.map { name, text in
    (
      suffix: name == "main" ? "js" : "\(name).js",
      asset: Asset(
        bytes: text.withUTF8Buffer(Array.init), contentType: "text/javascript; charset=utf-8",
        cacheControl: "public, max-age=31536000, immutable")
    )
  }
  private static let prefix = {
    let hash = Hash.sha256(scripts.flatMap(\.asset.hash.utf8)).prefix(12)
    return "/_weft/client.\(hash.map { String($0 % 36, radix: 36) }.joined())."
  }()

  /// What is asked for by a path that never changes.
  private static let unversioned: [String: Asset] = {
    func asset(_ text: String, type: String) -> Asset {
      Asset(
        bytes: Array(text.utf8), contentType: "text/\(type); charset=utf-8",
        cacheControl: "no-cache")
    }
    let loader = islandLoader.replacing("ISLAND_CLIENT_PATH", with: prefix + "island.js")
    return [
      "/_weft/islands.js": asset(loader, type: "javascript"),
      defaultStylesheet.path: asset(defaultStylesheet.text, type: "css"),
      defaultStylesheet.islandPath: asset(defaultStylesheet.islandText, type: "css"),
    ]
  }()

  static let path = prefix + "js"
  static let historyPath = prefix + "history.js"

  /// Whether `name` is the file name of this build's client, for pages or for islands.
  static func isCurrent(_ name: String) -> Bool {
    "/_weft/\(name)".hasPrefix(prefix)
  }

  /// The script or stylesheet that `request` asks for, if it asks for one.
  static func response(to request: Request) -> Response? {
    guard request.isReserved else { return nil }
    let asset =
      unversioned[request.path] ?? scripts.first { prefix + $0.suffix == request.path }?.asset
    return asset?.response(to: request)
  }
}
