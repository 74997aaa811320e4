// Changes to the query that a page makes itself.
extension Navigator {
  func setQuery(_ name: String, to value: String?, history: Navigation.History) {
    let old = visit.untrackedValue
    var query = old.location.query
    guard query[name] != value else { return }
    query.set(name, to: value)
    let location = old.location.replacingQuery(with: query)
    visit.value = Visit(location: location, flash: old.flash)
    if hasMiddleware { vetQuery(orReturnTo: old) }
    // The address bar belongs to the navigation that is under way.
    guard !isLeaving, !isIsland else { return }
    let refresh = Navigation(to: location.description, history: .replace, isRefresh: true)
    send("navigated", Navigation(to: location.description, history: history))
    if readsRequest { start(refresh) }
  }

  /// Nothing renders and no event runs until the middleware has let the new query through.
  private func vetQuery(orReturnTo old: Visit) {
    guard !tree.isHeld, let app = site?.app, let socket, let session else { return }
    tree.isHeld = true
    _ = tree.startPageTask { [self] in
      defer { tree.isHeld = false }
      var judged: String?
      while judged != target {
        let attempt = Navigation(to: target, history: .replace)
        guard await attempt.isAllowed(by: app, socket: socket, session: session) else {
          visit.value = old
          // A page load shows the refusal.
          return leave(for: attempt)
        }
        judged = attempt.url
      }
    }
  }
}
