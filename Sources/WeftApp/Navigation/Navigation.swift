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
    url = local ?? reference.asURL
    isExternal = local == nil
    isRefresh = false
    if history == .pop { history = .replace }
  }

  /// Runs the guards and loaders. Returns nil where only a real page load can show the answer.
  mutating func load(from app: RunningApp, for visitor: Visitor) async -> LoadedPage? {
    guard await visitor.session.stillHolds() else { return nil }
    for _ in 0...Self.maximumRedirects {
      // The socket must lead to no page whose URL is too long for a reload.
      guard !Task.isCancelled, !isExternal, url.utf8.count <= app.limits.requestLineSize else {
        return nil
      }
      do {
        let request = try visitor.request(for: PageLocation(url).description)
        return request.isReserved ? nil : try await app.answer(request, for: .link).page
      } catch let redirect as Redirect {
        follow(redirect.location)
        flash = redirect.flash ?? flash
      } catch {
        if !(error is HTTPError), !Task.isCancelled { app.report(error) }
        return nil
      }
    }
    return nil
  }
}
