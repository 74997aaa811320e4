/// A tab's way to a URL, through redirects.
package struct Navigation {
  /// What becomes of the browser's history on arrival.
  package enum History: String {
    case push
    case replace
    /// The browser has moved already, by Back or Forward.
    case pop
  }

  private static let maximumRedirects = 10

  /// One of the app's paths with its query and fragment, or if it is external the browser's URL.
  private(set) var url: String
  private(set) var isExternal: Bool
  private(set) var history: History
  private(set) var flash: String?
  /// Whether this only loads the page again, for a query that it has written itself.
  private(set) var isRefresh: Bool

  init(
    to url: String, history: History, flash: String? = nil, isRefresh: Bool = false,
    isExternal: Bool = false
  ) {
    self.url = url
    self.isExternal = isExternal
    self.history = history
    self.flash = flash
    self.isRefresh = isRefresh
  }

  /// Goes on to a reference that is relative to the URL so far.
  mutating func follow(_ reference: String) {
    let local = PageLocation(url).resolve(reference)
    (url, isExternal, isRefresh) = (local ?? reference.asURL, local == nil, false)
    if history == .pop { history = .replace }
  }

  /// Whether the middleware of the page at this URL lets the visitor through.
  func isAllowed(by running: RunningApp, socket: SocketRequest, session: CookieSession) async
    -> Bool
  {
    guard let (request, match) = route(in: running, socket: socket, session: session) else {
      return false
    }
    do {
      return try await match.refusal(of: request, gatekeeper: running.gatekeeper) == nil
    } catch {
      return false
    }
  }

  /// Runs the guards and loaders. Returns nil where only a real page load can show the answer.
  mutating func load(
    from running: RunningApp, socket: SocketRequest, session: CookieSession
  ) async -> LoadedPage? {
    guard await session.stillHolds() else { return nil }
    for _ in 0...Self.maximumRedirects {
      // The socket must lead to no page whose URL is too long for a reload.
      guard !Task.isCancelled, url.utf8.count <= running.limits.requestLineSize,
        let (request, match) = route(in: running, socket: socket, session: session)
      else { return nil }
      do {
        return try await match.answer(request, gatekeeper: running.gatekeeper)?.page
      } catch let redirect as Redirect {
        follow(redirect.location)
        flash = redirect.flash ?? flash
      } catch {
        if !(error is HTTPError), !Task.isCancelled { running.report(error) }
        return nil
      }
    }
    return nil
  }

  /// The visitor's request for this URL and its route, if a socket may lead there.
  private func route(
    in running: RunningApp, socket: SocketRequest, session: CookieSession
  ) -> (Request, Router.Match)? {
    guard !isExternal, var request = try? socket.request(for: PageLocation(url).description),
      !request.isReserved,
      let match = running.matches(for: request).first(where: { $0.method == .get }), match.isPage
    else { return nil }
    (request.context, request.visitor) = (running.environment, session)
    return (request, match)
  }
}
