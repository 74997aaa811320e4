/// The files in a folder, served with content types, ETags and gzip.
///
/// ```swift
/// StaticFiles("/assets", folder: "Public")
/// ```
public struct StaticFiles: Routes {
  /// The folder as a route.
  public let routes: RouteTable

  /// Serves `folder`, which is absolute or relative to the working directory, under `path`.
  public init(_ path: String, folder: String) {
    let files = StaticFolder(path: folder)
    let prefixLength = path.split(separator: "/").count
    routes = RouteTable(
      .get, path + "/*",
      .respond { request in
        let segments = Array(request.pathSegments.dropFirst(prefixLength))
        return await inBackground { files.response(to: request, segments: segments) }
      },
      files: ServedFiles(
        hash: { files.hash(ofFileAt: Array($0.dropFirst(prefixLength))) },
        scriptHashes: { files.scriptHashes() }))
  }
}
