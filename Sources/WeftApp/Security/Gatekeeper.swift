import WeftCrypto

/// An app's ``SecuritySettings`` at work: it tells who a request is from, and puts the defences on
/// its response. All of the app's event loops share it.
package final class Gatekeeper: Sendable {
  /// For an environment that nothing has secured. Its secret ends with the process.
  fileprivate static let standard = Gatekeeper(
    SecuritySettings(earlierSecrets: []), secret: SecureRandom.token() + SecureRandom.token(),
    origins: OriginList(), proxies: TrustedProxies(), in: AppEnvironment(), archive: nil)

  let origins: OriginList
  let proxies: TrustedProxies
  let policy: ContentSecurityPolicy
  let keyring: Keyring
  let signOuts: SignOuts
  let sessionLifetime: Duration
  private let defaultHeaders: HTTPHeaders

  fileprivate init(
    _ settings: SecuritySettings, secret: String, origins: OriginList, proxies: TrustedProxies,
    in environment: AppEnvironment, archive: StateArchive?
  ) {
    self.origins = origins
    self.proxies = proxies
    sessionLifetime = settings.sessionLifetime
    policy = ContentSecurityPolicy.standard.extended(by: settings.contentSecurityPolicy)
    keyring = Keyring(
      secret: secret, earlier: settings.trimmedEarlierSecrets, clock: environment.clock)
    signOuts = SignOuts(
      archive: archive, sharing: environment.values.sharing, clock: environment.clock,
      sessionLifetime: sessionLifetime)
    var headers: HTTPHeaders = [
      ContentSecurityPolicy.headerName: policy.header,
      "X-Content-Type-Options": "nosniff",
      "Referrer-Policy": "strict-origin-when-cross-origin",
    ]
    for field in settings.headers.fields { headers[field.name] = field.value }
    defaultHeaders = headers
  }

  /// The last step of every response. A header that the app has set stays.
  func finish(_ response: inout Response, for request: Request) {
    write(request.session, to: &response)
    writeFlash(to: &response)
    for field in defaultHeaders.fields where response.headers[field.name] == nil {
      response.headers.append(field.name, field.value)
    }
    if request.isSecure { response.markCookiesSecure() }
  }
}

extension AppEnvironment {
  /// Puts `app`'s security settings into effect. Call it once the store and the clock are set.
  package mutating func secure(
    _ app: some App, secret: String, archive: StateArchive? = nil
  ) throws(SetupError) {
    guard secret.utf8.count >= Keyring.shortestSecret else {
      throw SetupError(
        description: "The secret has under \(Keyring.shortestSecret) bytes. Set WEFT_SECRET, or "
          + "the app's security.secret, to the output of `openssl rand -hex 32`.")
    }
    let settings = app.security
    let archive =
      archive
      ?? self.sessionStore.map { [log = self.log] store in
        StateArchive(store, sharing: nil) { log.warning("\($0)") }
      }
    let gatekeeper = try Gatekeeper(
      settings, secret: secret, origins: OriginList(settings.origins, in: "security.origins"),
      proxies: TrustedProxies(settings.trustedProxies), in: self, archive: archive)
    self.gatekeeper = gatekeeper
  }
}

extension EnvironmentValues {
  private enum GatekeeperKey: EnvironmentKey {
    static var defaultValue: Gatekeeper? { nil }
  }

  package var gatekeeper: Gatekeeper? {
    get { self[GatekeeperKey.self] }
    set { self[GatekeeperKey.self] = newValue }
  }
}

extension RunningApp {
  var gatekeeper: Gatekeeper { environment.gatekeeper ?? .standard }

  /// `request` as routes see it: with its real client, the app's services and its session.
  func admit(_ request: Request) async -> Request {
    guard request.visitor == nil else { return request }
    let gatekeeper = gatekeeper
    var request = gatekeeper.proxies.resolve(request)
    request.context = environment
    request.visitor = await gatekeeper.session(of: request)
    return request
  }
}
