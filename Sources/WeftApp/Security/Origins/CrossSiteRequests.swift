extension Routes {
  /// Lets other sites' pages post to these routes, as a payment or a sign-in service does when it
  /// sends the visitor back. The route has to check by itself that the request is genuine.
  public func allowingCrossSiteRequests() -> some Routes {
    table.changingEntries { $0.allowsCrossSiteRequests = true }
  }
}

extension Gatekeeper {
  /// Whether another site's page has had a browser send `request` to change something.
  ///
  /// A page cannot forge either header. A request with neither is not from a browser, and so has
  /// nobody's cookies but its sender's.
  func isForgery(_ request: Request) -> Bool {
    if [.get, .head, .options].contains(request.method) || origins.admit(request) { return false }
    guard let site = request.headers["Sec-Fetch-Site"] else { return request.hasOtherOrigin }
    return site != "same-origin" && site != "none"
  }
}

extension RunningApp {
  /// The answer to a WebSocket handshake that must not go ahead. Another site's script could
  /// otherwise mount pages with the visitor's cookies and read them.
  package func refusal(ofUpgrade request: Request) -> Response? {
    let request = gatekeeper.proxies.resolve(request)
    guard request.hasOtherOrigin, !gatekeeper.origins.admit(request) else { return nil }
    guard request.path == PageHost.islandSocketPath else {
      return .text(
        "The socket's Origin does not match its Host, and is not among the app's origins.\n",
        status: .forbidden)
    }
    if islands?.hosts.admit(request) == true { return nil }
    return .text("The socket's Origin is not among the app's islandHosts.\n", status: .forbidden)
  }
}

extension Request {
  /// A plain connection may come from a proxy that has taken off the TLS, so both schemes are its own.
  fileprivate var hasOtherOrigin: Bool {
    guard let origin = headers["Origin"]?.lowercased() else { return false }
    let host = headers["Host"]?.lowercased() ?? ""
    func matches(_ scheme: String, defaultPort: Int) -> Bool {
      ["", ":\(defaultPort)"].contains { origin + $0 == "\(scheme)://\(host)" }
    }
    return !matches("https", defaultPort: 443) && (isSecure || !matches("http", defaultPort: 80))
  }
}
