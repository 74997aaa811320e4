extension RunningApp {
  /// Stores the state that a log started from, for the document `tab` of a browser that is new.
  ///
  /// - Returns: That browser's cookie, or nil if the log needs nothing stored.
  package func storeStart(of log: PatchLog, forTab tab: String, headers: HTTPHeaders) async throws
    -> String?
  {
    let request = try await gatekeeper.identify(Request(target: "/", headers: headers))
    let browser = SecureRandom.token()
    let changes = try LoggedState.changes(
      for: log, browser: browser, tab: tab, signIn: request.session.storedSignIn)
    guard log.setting.state != nil || changes.last?.values.isEmpty == false else { return nil }
    _ = try await environment.sessionStore?.write(changes)
    return "\(Request.browserCookieName)=\(browser)"
  }
}
