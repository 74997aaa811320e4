/// What a route knows of the content of the files that it serves.
package struct ServedFiles: Sendable {
  /// The hash of the file that a request with these path segments gets.
  let hash: @Sendable ([String]) -> String?
  /// The hashes of all the scripts.
  let scriptHashes: @Sendable () -> [String]

  package init(
    hash: @escaping @Sendable ([String]) -> String?,
    scriptHashes: @escaping @Sendable () -> [String]
  ) {
    self.hash = hash
    self.scriptHashes = scriptHashes
  }

  package static func isScript(_ name: String) -> Bool {
    name.hasSuffix(".js") || name.hasSuffix(".mjs")
  }
}

extension AssetVersions {
  /// The versions of the files that `table` serves, and of Weft's own stylesheets.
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

extension Response {
  /// Lets browsers keep a file for good if `request` names its hash. During a deploy it may name
  /// another process's, and then the answer must not be kept.
  package func kept(ifAskedFor hash: @autoclosure () -> String?, by request: Request) -> Response {
    guard let asked = try? request.query(AssetVersions.parameter, as: String.self), asked == hash()
    else { return self }
    var response = self
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
  }
}
