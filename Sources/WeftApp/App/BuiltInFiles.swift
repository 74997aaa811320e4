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

extension BuiltInStylesheet {
  /// The stylesheet with the root's variables on each island's element, and with rules for the body
  /// matching nothing. An island so takes its size, colours and font from the host.
  var islandText: String {
    let island = "[data-weft-island]"
    return text.replacing(":root", with: island)
      .replacing(#/([(,{}])body(?=[),:{>])/#) { "\($0.1):not(*)" }
      + ":where(\(island)){color-scheme:inherit;line-height:1.5}"
  }
}

extension AssetVersions {
  /// Finds the versions of the files that `table` serves, and of Weft's own stylesheets.
  init(of table: RouteTable, and builtIn: BuiltInFiles, under prefix: PathPrefix, appHead: HTMLNode)
  {
    let entries = table.rankedEntries.filter { $0.files != nil }
    let scripts = entries.flatMap { $0.files?.scriptHashes() ?? [] }
    let scriptsHash =
      scripts.isEmpty ? "" : Asset.hash(of: Array(scripts.sorted().joined().utf8))
    self.init(appHead: appHead, scriptsHash: scriptsHash) { path in
      guard let path = prefix.removed(from: path) else { return nil }
      if let hash = builtIn.hash(ofFileAt: path) { return hash }
      guard let segments = try? Request(target: path).pathSegments else { return nil }
      for entry in entries where entry.pattern.match(segments) != nil {
        if let hash = entry.files?.hash(segments) { return hash }
      }
      return nil
    }
  }
}
