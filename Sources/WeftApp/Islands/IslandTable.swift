/// An app's islands, with the secret of their tokens and the sites that may show them.
package struct IslandTable: Sendable {
  package let hosts: IslandHosts
  private let loaders: [String: Island.Load]
  /// The current one first.
  private let secrets: [String]

  /// Nil for an app without islands.
  package init?(of app: some App, secret: String?) throws(SetupError) {
    let islands = app.table.islands
    if islands.isEmpty { return nil }
    guard let secret, secret.utf8.count >= Keyring.shortestSecret else {
      throw SetupError(
        description: "Islands need a secret of at least \(Keyring.shortestSecret) bytes. Set "
          + "WEFT_SECRET, or the app's security.secret, to the output of `openssl rand -hex 32`.")
    }
    var loaders: [String: Island.Load] = [:]
    for (name, load) in islands where loaders.updateValue(load, forKey: name) != nil {
      throw SetupError(description: "Two islands are called \"\(name)\". Rename one.")
    }
    (self.loaders, secrets) = (loaders, [secret] + app.security.trimmedEarlierSecrets)
    hosts = try IslandHosts(app.security.islandHosts)
  }

  /// The view that `token` asks for, and its island's name.
  func load(_ token: String, in environment: AppEnvironment) async throws -> (AnyView, String) {
    let claims = try IslandToken.verify(token, secrets: secrets, at: environment.clock.date)
    guard let load = loaders[claims.island] else {
      throw HTTPError(.notFound, "The app has no island called \"\(claims.island)\".")
    }
    return (try await load(claims, environment), claims.island)
  }
}
