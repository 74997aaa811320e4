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
