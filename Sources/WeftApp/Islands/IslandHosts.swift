/// The origins of other sites' pages that may show an app's islands.
package struct IslandHosts: Sendable {
  private let origins: OriginList

  init(_ hosts: [String]) throws(SetupError) {
    origins = try OriginList(hosts, in: "security.islandHosts")
  }

  /// Whether one of these sites' pages made `request`.
  package func admit(_ request: Request) -> Bool { origins.admit(request) }

  /// The answer to a browser that asks whether it may send an upload, if `request` is that.
  package func preflight(_ request: Request) -> Response? {
    guard request.method == .options, Transfers.isTransfer(request), admit(request) else {
      return nil
    }
    return Response(
      status: .noContent,
      headers: ["Access-Control-Allow-Methods": "PUT", "Access-Control-Max-Age": "600"])
  }

  /// Lets these sites read what an island fetches, which is scripts and the answers to uploads.
  /// Credentials are never allowed, so they read nothing that is the visitor's own.
  package func share(_ response: inout Response, for request: Request) {
    let isScript = request.path.hasSuffix(".js") || request.path.hasSuffix(".mjs")
    guard isScript || Transfers.isTransfer(request) else { return }
    response.headers.append("Vary", "Origin")
    guard admit(request) else { return }
    response.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
  }
}
