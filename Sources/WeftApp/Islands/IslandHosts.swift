import WeftHTTP

/// The origins of other sites' pages that may show an app's islands.
package struct IslandHosts: Sendable {
  private var origins: Set<String> = []

  init(_ hosts: [String]) throws(IslandTable.SetupError) {
    for host in hosts {
      guard let origin = Self.origin(from: host) else {
        throw IslandTable.SetupError(
          description: "\"\(host)\" in islandHosts is not an origin. Write a scheme, a host and "
            + "any port, such as https://shop.example, with no path or wildcard.")
      }
      origins.insert(origin)
    }
  }

  /// Whether one of these sites' pages made `request`.
  package func admit(_ request: Request) -> Bool {
    request.headers["Origin"].map { origins.contains($0.lowercased()) } ?? false
  }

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

  /// `text` as a browser would send it: in lower case, with no slash and no default port.
  private static func origin(from text: String) -> String? {
    let pattern = #/(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?/?/#
    guard let (_, scheme, host, port) = text.lowercased().wholeMatch(of: pattern)?.output else {
      return nil
    }
    let isDefault = port == (scheme == "https" ? ":443" : ":80")
    return "\(scheme)://\(host)\(isDefault ? "" : port ?? "")"
  }
}
