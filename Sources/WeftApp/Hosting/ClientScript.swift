import WeftCrypto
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

  private static let stylesheet = Asset(
    bytes: Array(defaultStylesheet.text.utf8), contentType: "text/css; charset=utf-8",
    cacheControl: "no-cache")

  static let path = prefix + "js"

  /// The script that `request` asks for, if it asks for one.
  static func response(to request: Request) -> Response? {
    if request.path == defaultStylesheet.path { return stylesheet.response(to: request) }
    guard request.path.hasPrefix(prefix) else { return nil }
    return scripts.first { prefix + $0.suffix == request.path }?.asset.response(to: request)
  }
}
