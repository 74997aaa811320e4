/// Weft's own files whose paths never change: its stylesheets, and the loader of islands.
struct BuiltInFiles {
  private var assets: [String: Asset] = [:]

  init(stylesheets: [BuiltInStylesheet], limits: Limits) {
    let loader = islandLoader.replacing("ISLAND_CLIENT_NAME", with: ClientScript.islandName)
    add("/_weft/islands.js", loader.replacing("MESSAGE_LIMIT", with: "\(limits.messageSize)"))
    for stylesheet in stylesheets {
      add(stylesheet.path, stylesheet.text)
      add(stylesheet.islandPath, stylesheet.islandText)
    }
  }

  func hash(ofFileAt path: String) -> String? { assets[path]?.hash }

  func response(to request: Request) -> Response? {
    assets[request.path].map { $0.response(to: request).kept(ifAskedFor: $0.hash, by: request) }
  }

  private mutating func add(_ path: String, _ text: String) {
    assets[path] = Asset(
      bytes: Array(text.utf8), contentType: MediaType.ofFile(named: path), cacheControl: "no-cache")
  }
}
