/// A file that is part of the binary, served with a content type, an ETag and gzip.
public struct EmbeddedFile: Routes {
  /// The file as a route.
  public let routes: RouteTable

  /// Serves `bytes` at `path`, whose extension gives the content type.
  public init(_ path: String, bytes: some Collection<UInt8>) {
    let asset = Asset(
      bytes: Array(bytes), contentType: MediaType.ofFile(named: path), cacheControl: "no-cache")
    let scripts = ServedFiles.isScript(path) ? [asset.hash] : []
    routes = RouteTable(
      .get, path, .respond { asset.response(to: $0).kept(ifAskedFor: asset.hash, by: $0) },
      files: ServedFiles(hash: { _ in asset.hash }, scriptHashes: { scripts }))
  }
}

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
