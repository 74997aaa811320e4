import WeftHTTP

/// The browser client. Its path holds a hash of its content, so browsers may keep it for good.
enum ClientScript {
  private static let asset = Asset(
    bytes: clientBundle.withUTF8Buffer(Array.init), contentType: "text/javascript; charset=utf-8",
    cacheControl: "public, max-age=31536000, immutable")

  static let path = "/_weft/client.\(asset.hash).js"

  static func response(to request: Request) -> Response {
    asset.response(to: request)
  }
}
