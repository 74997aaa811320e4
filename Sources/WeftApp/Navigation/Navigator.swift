/// Holds a tab's location, and changes its page without a page load.
final class Navigator {
  private struct Visit: Equatable {
    var location: PageLocation
    var flash: String?
  }

  private enum Progress {
    case idle
    /// Too many earlier loaders are still at work.
    case waiting(Navigation)
    case loading(Navigation, Task<Void, Never>)
  }

  /// How the first render of a page that a navigation has loaded is going.
  private enum Render { case sound, failed }

  static let event = "navigate"
  /// A loader need not heed cancellation. With this many at work, the latest navigation waits.
  private static let maximumLoads = 4

  /// This is nil in an island, whose location is its own affair. Wherever an island goes is a page
  /// load for its host.
  let visitor: Visitor?
  /// Is called when a live tab is about to show a page whose guards have just let it through.
  var onGuardedPage: (() -> Void)?
  /// What the tab's first request has told of the visitor.
  var region = Region()
  private let app: RunningApp
  /// What the navigator knows of its session, from the first render until it closes.
  private var site: (bridge: BrowserBridge, environment: EnvironmentValues)?
  private var visit: TrackedValue<Visit>?
  /// Whether a socket has come. Before that, a redirect or an error is the HTTP request's to answer.
  private var isLive = false
  private var identities: [RouteContent.Identity] = []
  /// The document's content security policy, or nil if that is the app's.
  private var policy: String?
  private var readsRequest = false
  private(set) var hasMiddleware = false
  private var progress = Progress.idle
  private var render: Render?
  private var loadCount = 0
  /// The number of the client's last navigation. Commands carry it, so it can tell a stale one.
  private var ticket = 0

  init(app: RunningApp, visitor: Visitor?) {
    self.app = app
    self.visitor = visitor
  }

  var location: PageLocation { visit?.value.location ?? PageLocation("/") }
  var flash: String? { visit?.value.flash }
  /// The path and query, read without making the view that is rendering depend on them.
  var target: String { visit?.untrackedValue.location.description ?? "/" }
  private var tree: Tree? { site?.bridge.tree }

  /// Whether the tab is on its way to another page.
  private var isLeaving: Bool {
    switch progress {
    case .idle: false
    case .waiting(let navigation), .loading(let navigation, _): !navigation.isRefresh
    }
  }

  /// Returns the key of the page that a view is in, or nil for a view of a layout.
  func pageKey(of view: ViewSite) -> String? {
    view.depth(inListsKeyedBy: RouteContent.Identity.self) < identities.count - 1
      ? nil : currentPageKey
  }

  var currentPageKey: String? { identities.last?.key }

  // MARK: Roots

  /// Returns the root view of a tab that shows `page`.
  func root(showing page: LoadedPage, at location: PageLocation, flash: String?) -> some View {
    identities = page.identities
    policy = page.policy
    readsRequest = page.readsRequest
    hasMiddleware = page.hasMiddleware
    if hasMiddleware { onGuardedPage?() }
    return root(page.content.asRoot.navigationTitle(app.app.title), at: location, flash: flash)
  }

  /// Returns `content` as a root view whose redirects and first errors come to this navigator.
  func root(_ content: some View, at location: PageLocation, flash: String? = nil) -> some View {
    let new = Visit(location: location, flash: flash)
    visit?.update(to: new)
    return EffectView(content) { [self] writer in
      if visit == nil, let bridge = writer.environment.bridge {
        site = (bridge, writer.environment)
        let tracked = TrackedValue(new, in: writer.site.tree, named: "the location")
        visit = tracked
        if visitor != nil { bridge.address = { tracked.value.location.description } }
        // A log has the region, so that its replay starts in the same language.
        let receiver = LoggedReceiver<Region>(from: "region", in: &writer)
        bridge.region = TrackedValue(
          receiver.start(from: region, isWorthNoting: region != Region()), in: writer.site.tree,
          named: "the language")
        receiver.close()
        writer.site.tree.pageHandlers[Self.event] = receive
      }
      writer.catchErrors { [self] in take($0) }
      if app.isTranslated { writer.declareLanguage() }
    }
  }

  /// Lets the page go to others, and change its cookie session, for the visitor of a socket.
  func goLive(for upgrade: Request, on scheduler: any Scheduler) {
    isLive = true
    let reload = Confined { [weak self] in self?.reloadForSessionChange() }
    visitor?.update(from: upgrade) { scheduler.schedule { reload.value() } }
  }

  func close() {
    if case .loading(_, let task) = exchange(&progress, with: .idle) { task.cancel() }
    site = nil
    onGuardedPage = nil
  }

  // MARK: Going to another page

  func navigate(to reference: String, history: Navigation.History, flash: String?) {
    var navigation = Navigation(to: target, history: history, flash: flash)
    navigation.follow(reference)
    start(navigation)
    site?.bridge.isSendingAway = isLeaving
  }

  /// Takes the client's request for a link, Back or Forward.
  private func receive(_ values: [String]) throws -> (() async throws -> Void)? {
    guard values.count == 3, values[0].hasPrefix("/"),
      let history = Navigation.History(rawValue: values[1]), let ticket = Int(values[2])
    else { throw MalformedEvent() }
    self.ticket = ticket
    let own = app.prefix.removed(from: values[0])
    start(Navigation(to: own ?? values[0], history: history, isExternal: own == nil))
    guard case .loading(_, let task) = progress else { return nil }
    return { await task.value }
  }

  /// Takes an error that no boundary caught. Returns whether it has been dealt with.
  private func take(_ error: any Error) -> Bool {
    guard isLive else { return false }
    guard let redirect = error as? Redirect else {
      guard render != nil else { return false }
      render = .failed
      return error is HTTPError
    }
    navigate(
      to: redirect.location, history: render == nil ? .push : .replace, flash: redirect.flash)
    return true
  }

  private func start(_ navigation: Navigation) {
    guard let visitor else { return leave(for: navigation) }
    guard isLive, let tree else { return }
    if case .loading(_, let task) = progress { task.cancel() }
    progress = .waiting(navigation)
    guard loadCount < Self.maximumLoads else { return }
    loadCount += 1
    let task = tree.startPageTask { [self] in await load(navigation, for: visitor) }
    progress = .loading(navigation, task)
  }

  private func load(_ navigation: Navigation, for visitor: Visitor) async {
    var navigation = navigation
    var page: LoadedPage?
    // Weft's own pages have another document around them.
    if !target.hasPrefix("/_weft/"), !visitor.session.isChanged {
      page = await navigation.load(from: app, for: visitor)
    }
    // A document's policy is fixed, and its socket's cookies are too.
    if page?.policy != policy || visitor.session.isChanged { page = nil }
    loadCount -= 1
    guard !Task.isCancelled, let (bridge, environment) = site else {
      if case .waiting(let next) = progress { start(next) }
      return
    }
    progress = .idle
    if let page {
      bridge.isSendingAway = false
      return show(page, for: navigation, in: environment)
    }
    leave(for: navigation)
    guard bridge.isSendingAway else { return }
    // A page load takes time in the browser, and for a download the page never goes at all.
    _ = tree?.startTimer(for: .seconds(5), on: environment.clock) { bridge.isSendingAway = false }
  }

  private func show(
    _ page: LoadedPage, for navigation: Navigation, in environment: EnvironmentValues
  ) {
    let before = identities
    let flash = navigation.isRefresh ? visit?.untrackedValue.flash : navigation.flash
    let root = root(showing: page, at: PageLocation(navigation.url), flash: flash)
    if !navigation.isRefresh {
      if page.identities != before {
        let depth = page.identities.count - 1
        site?.bridge.send("scrollToStart", in: nil, isLogged: false) { [weak tree] in
          tree?.container(ofListKeyedBy: RouteContent.Identity.self, depth: depth)?.id ?? 0
        }
      }
      send("navigated", navigation, detail: page.identities == before ? "" : "new")
    }
    render = .sound
    if page.identities.first == before.first {
      tree?.updateRoot(root)
    } else {
      tree?.replaceRoot(root, environment: environment)
    }
    // As on a cold load, a body that throws leads to the error page.
    if render.take() == .failed { leave(for: Navigation(to: navigation.url, history: .replace)) }
  }

  /// Has the browser load the page again, which shows whatever its route now answers.
  func loadAgain() {
    leave(for: Navigation(to: target, history: .replace))
  }

  /// Loads the page again if its session has changed, and no navigation is going to see to that.
  private func reloadForSessionChange() {
    guard case .idle = progress, visitor?.session.takeNews() == true else { return }
    loadAgain()
  }

  // MARK: The page's own query

  func setQuery(_ name: String, to value: String?, history: Navigation.History) {
    guard let old = visit?.untrackedValue, old.location.query[name] != value else { return }
    var query = old.location.query
    query.set(name, to: value)
    let location = old.location.replacingQuery(with: query)
    visit?.value = Visit(location: location, flash: old.flash)
    if hasMiddleware { checkQuery(orReturnTo: old) }
    // The address bar belongs to the navigation that is under way.
    guard !isLeaving, visitor != nil else { return }
    send("navigated", Navigation(to: location.description, history: history))
    if readsRequest { start(Navigation(to: target, history: .replace, isRefresh: true)) }
  }

  /// Nothing renders and no event runs until the middleware has let the new query through.
  private func checkQuery(orReturnTo old: Visit) {
    guard isLive, let tree, !tree.isHeld, let visitor else { return }
    tree.isHeld = true
    _ = tree.startPageTask { [self] in
      defer { tree.isHeld = false }
      var checked: String?
      while checked != target {
        let url = target
        // Whatever the middleware throws or answers instead, a page load shows it.
        guard (try? await app.answer(visitor.request(for: url), for: .guards))?.isPage == true
        else {
          visit?.value = old
          return leave(for: Navigation(to: url, history: .replace))
        }
        checked = url
      }
    }
  }

  // MARK: Telling the client

  /// Has the browser load a page, and first take any change to its cookies.
  private func leave(for navigation: Navigation) {
    // An HTTP redirect cannot run script either.
    guard !navigation.url.isInlineURL else {
      return navigate(to: "", history: .replace, flash: nil)
    }
    let flash = navigation.isExternal ? nil : navigation.flash
    _ = visitor?.session.takeNews()
    guard let session = visitor?.session, session.isChanged || flash != nil,
      let browser = visitor?.browser,
      let handover = Handover.argument(for: session, flash: flash, browser: browser)
    else { return send("leave", navigation) }
    send(Handover.command, navigation, detail: app.prefix.added(to: handover), in: Handover.module)
  }

  private func send(
    _ command: String, _ navigation: Navigation, detail: String = "", in module: String? = nil
  ) {
    var url = navigation.url
    if !navigation.isExternal {
      // A browser would take the first segment of such a path for a host.
      if url.hasPrefix("//") { url = "/." + url }
      if visitor != nil { url = app.prefix.added(to: url) }
    }
    site?.bridge.send(command, [url, navigation.history.rawValue, "\(ticket)", detail], in: module)
  }
}
