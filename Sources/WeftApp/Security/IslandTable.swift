/// An app's islands, with the secret of their tokens and the sites that may show them.
package struct IslandTable: Sendable {
  private let hosts: OriginList
  private let loaders: [String: Island.Load]
  /// The secrets that tokens may be signed with, the current one first.
  private let secrets: [String]

  /// Returns nil for an app without islands.
  package init?(of routes: some Routes, settings: SecuritySettings, secret: String?)
    throws(SetupError)
  {
    let islands = routes.table.islands
    if islands.isEmpty { return nil }
    guard let secret, secret.utf8.count >= Keyring.shortestSecret else {
      throw SetupError(
        description: "Islands need a secret of at least \(Keyring.shortestSecret) bytes. Set "
          + "WEFT_SECRET, or the app's security.secret, to the output of `openssl rand -hex 32`.")
    }
    var loaders: [String: Island.Load] = [:]
    for island in islands where loaders.updateValue(island.load, forKey: island.name) != nil {
      throw SetupError(description: "Two islands are called \"\(island.name)\". Rename one.")
    }
    self.loaders = loaders
    secrets = [secret] + settings.trimmedEarlierSecrets
    hosts = try OriginList(settings.islandHosts, in: "security.islandHosts")
  }

  /// Returns the view that `token` asks for, and what the token says.
  func load(_ token: String, in environment: AppEnvironment) async throws -> (
    AnyView, IslandToken.Claims
  ) {
    let claims = try IslandToken.verify(token, secrets: secrets, at: environment.clock.date)
    guard let load = loaders[claims.island] else {
      throw HTTPError(.notFound, "The app has no island called \"\(claims.island)\".")
    }
    return (try await load(claims, environment), claims)
  }

  /// Whether a page of one of the islands' hosts made `request`.
  func isFromHost(_ request: Request) -> Bool { hosts.contains(originOf: request) }

  /// Returns the answer to a browser that asks whether it may send an upload, if `request` is that.
  func preflight(_ request: Request) -> Response? {
    guard request.method == .options, request.isTransfer, isFromHost(request) else {
      return nil
    }
    return Response(
      status: .noContent,
      headers: ["Access-Control-Allow-Methods": "PUT", "Access-Control-Max-Age": "600"])
  }

  /// Lets the hosts read what an island fetches, which is scripts and the answers to uploads and polls.
  /// Credentials are never allowed, so they read nothing that is the visitor's own.
  func share(_ response: inout Response, for request: Request) {
    let isScript = request.path.hasSuffix(".js") || request.path.hasSuffix(".mjs")
    guard isScript || request.isTransfer || request.isPoll else { return }
    response.headers.append("Vary", "Origin")
    guard isFromHost(request) else { return }
    response.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
  }
}
