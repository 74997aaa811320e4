import WeftHTTP

/// A plain HTTP route: `Route(.get, "/health") { _ in .text("ok") }`.
public struct Route: Routes {
  /// The route as a list of one.
  public let routes: RouteTable

  /// Creates a route, with paths as for ``Page``. A GET route also answers HEAD.
  ///
  /// `respond` runs on the event loop, and may throw an `HTTPError` or a ``Redirect``.
  public init(
    _ method: HTTPMethod, _ path: String,
    respond: @escaping @Sendable (Request) async throws -> Response
  ) {
    routes = RouteTable(method, path, .respond { try await respond($0) })
  }
}

/// A file that is part of the binary, served with a content type, an ETag and gzip.
public struct EmbeddedFile: Routes {
  /// The file as a route.
  public let routes: RouteTable

  /// Serves `content` at `path`, whose extension gives the content type.
  public init(_ path: String, content: some Collection<UInt8>) {
    let asset = Asset(
      bytes: Array(content), contentType: MediaType.ofFile(named: path), cacheControl: "no-cache")
    let scripts = ServedFiles.isScript(path) ? [asset.hash] : []
    routes = RouteTable(
      .get, path, .respond { asset.response(to: $0).kept(ifAskedFor: asset.hash, by: $0) },
      files: ServedFiles(hash: { _ in asset.hash }, scriptHashes: { scripts }))
  }
}
