import WeftCore
import WeftHTML
import WeftHTTP
import WeftLive

/// Holds a tab's location, and changes its page without a page load.
final class Navigator: PageService {
  private struct Visit: Equatable {
    var location = PageLocation("/")
    var flash: String?
  }

  static let event = "navigate"

  /// A loader need not heed cancellation. With this many at work, the latest navigation waits.
  private static let maximumLoads = 4

  private weak var bridge: BrowserBridge?
  private let tree: Tree
  private let visit: TrackedValue<Visit>
  private var site: (app: RunningApp, environment: EnvironmentValues)?
  /// Nil until a socket has claimed the page.
  var socket: SocketRequest?
  /// Nil in an island.
  private(set) var session: CookieSession?
  /// Stops listening for the user's sign-out.
  var stopWatching: (() -> Void)?
  /// The document's content security policy, unless that is the app's.
  private var policy: String?
  private var identities: [RouteContent.Identity] = []
  private var readsRequest = false
  private var hasMiddleware = false
  /// An island's location is its own affair, and wherever it goes is a page load for its host.
  private var isIsland = false

  /// The number of the client's last navigation. Commands carry it, so it can tell a stale one.
  private var ticket = 0
  private var task: Task<Void, Never>?
  private var waiting: (() -> Void)?
  private var loadCount = 0
  private var isLeaving = false
  /// While a page is being mounted: whether it has rendered without an error so far.
  private var isRenderSound: Bool?

  init(bridge: BrowserBridge, tree: Tree) {
    self.bridge = bridge
    self.tree = tree
    visit = TrackedValue(Visit(), in: tree)
    tree.pageHandlers[Self.event] = { [weak self] in try self?.receive($0) }
  }

  var location: PageLocation { visit.value.location }
  var flash: String? { visit.value.flash }
  private var prefix: PathPrefix { bridge?.prefix ?? .none }
  /// The location, for code that is not a view.
  var target: String { visit.untrackedValue.location.description }

  /// The root view of a tab. The first one that a tab renders sets up its navigator.
  static func root(
    showing page: LoadedPage, at location: PageLocation, flash: String?, in app: RunningApp
  ) -> some View {
    EffectView(page.content.asRoot.navigationTitle(app.app.title)) { writer in
      guard let navigator = writer.environment.navigator else { return }
      navigator.site = navigator.site ?? (app, writer.environment)
      (navigator.identities, navigator.readsRequest) = (page.identities, page.readsRequest)
      (navigator.policy, navigator.session) = (page.policy, page.session)
      navigator.hasMiddleware = page.hasMiddleware
      writer.environment.tabState?.show(page)
      navigator.visit.update(to: Visit(location: location, flash: flash))
      writer.catchErrors { [weak navigator] in navigator?.take($0) ?? ($0 is Redirect) }
    }
  }

  /// The root view of an island.
  static func root(ofIsland content: some View) -> some View {
    EffectView(content) { writer in
      guard let navigator = writer.environment.navigator else { return }
      navigator.isIsland = true
      writer.catchErrors { [weak navigator] in navigator?.take($0) ?? ($0 is Redirect) }
    }
  }

  func navigate(to reference: String, history: Navigation.History, flash: String?) {
    var navigation = Navigation(
      to: visit.untrackedValue.location.description, history: history, flash: flash)
    navigation.follow(reference)
    start(navigation)
    bridge?.isSendingAway = isLeaving
  }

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

  /// Loads the page again if its session has changed, and no navigation is going to see to that.
  func handOver() {
    guard task == nil, waiting == nil, session?.takeNews() == true else { return }
    leave(for: Navigation(to: target, history: .replace))
  }

  func close() {
    stopWatching.take()?()
    task?.cancel()
    (site, task, waiting) = (nil, nil, nil)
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

  private func receive(_ values: [String]) throws -> (() async throws -> Void)? {
    guard values.count == 3, values[0].hasPrefix("/"),
      let history = Navigation.History(rawValue: values[1]), let ticket = Int(values[2])
    else { throw MalformedEvent() }
    self.ticket = ticket
    let own = prefix.removed(from: values[0])
    start(Navigation(to: own ?? values[0], history: history, isExternal: own == nil))
    return task.map { task in { await task.value } }
  }

  private func take(_ error: any Error) -> Bool {
    guard socket != nil else { return false }
    guard let redirect = error as? Redirect else {
      guard isRenderSound != nil else { return false }
      isRenderSound = false
      return error is HTTPError
    }
    let history: Navigation.History = isRenderSound == nil ? .push : .replace
    navigate(to: redirect.location, history: history, flash: redirect.flash)
    return true
  }

  private func start(_ navigation: Navigation) {
    if isIsland { return leave(for: navigation) }
    guard let app = site?.app, let socket, let session else { return }
    task?.cancel()
    (task, waiting, isLeaving) = (nil, nil, !navigation.isRefresh)
    guard loadCount < Self.maximumLoads else {
      waiting = { [weak self] in self?.start(navigation) }
      return
    }
    loadCount += 1
    // Weft's own pages have another document around them.
    let isReserved = visit.untrackedValue.location.path.hasPrefix("/_weft/")
    task = tree.startPageTask { [self] in
      var navigation = navigation
      var page: LoadedPage?
      if !isReserved, !session.isChanged {
        page = await navigation.load(from: app, socket: socket, session: session)
      }
      // A document's policy is fixed, and its socket's cookies are too.
      if page?.policy != policy || session.isChanged { page = nil }
      loadCount -= 1
      guard !Task.isCancelled else { return waiting?() ?? () }
      (task, isLeaving) = (nil, false)
      let wasSentAway = bridge?.isSendingAway == true
      bridge?.isSendingAway = page == nil && wasSentAway
      if let page { return show(page, for: navigation) }
      leave(for: navigation)
      if wasSentAway { allowSubmitsLater() }
    }
  }

  /// A page load takes time in the browser, and for a download the page never goes at all.
  private func allowSubmitsLater() {
    guard let clock = site?.environment.clock else { return }
    _ = tree.startPageTask { [weak bridge] in
      try? await clock.sleep(for: .seconds(5))
      bridge?.isSendingAway = false
    }
  }

  private func show(_ page: LoadedPage, for navigation: Navigation) {
    guard let site else { return }
    let flash = navigation.isRefresh ? visit.untrackedValue.flash : navigation.flash
    let root = Self.root(
      showing: page, at: PageLocation(navigation.url), flash: flash, in: site.app)
    if !navigation.isRefresh {
      send("navigated", navigation, detail: page.identities == identities ? "" : "new")
    }

    isRenderSound = true
    if page.identities.first == identities.first {
      tree.updateRoot(root)
    } else {
      tree.replaceRoot(root, environment: site.environment)
    }
    // As on a cold load, a body that throws leads to the error page.
    if isRenderSound == false { leave(for: Navigation(to: navigation.url, history: .replace)) }
    isRenderSound = nil
  }

  private func leave(for navigation: Navigation) {
    // An HTTP redirect cannot run script either.
    guard !navigation.url.isInlineURL else {
      return navigate(to: "", history: .replace, flash: nil)
    }
    let flash = navigation.isExternal ? nil : navigation.flash
    _ = session?.takeNews()
    guard let session, session.isChanged || flash != nil, let browser = socket?.browser,
      let handover = Handover.argument(for: session, flash: flash, browser: browser)
    else { return send("leave", navigation) }
    send(Handover.command, navigation, detail: prefix.added(to: handover), in: Handover.module)
  }

  private func send(
    _ command: String, _ navigation: Navigation, detail: String = "", in module: String? = nil
  ) {
    var url = navigation.url
    if !navigation.isExternal {
      // A browser would take the first segment of such a path for a host.
      if url.hasPrefix("//") { url = "/." + url }
      if !isIsland { url = prefix.added(to: url) }
    }
    bridge?.send(command, [url, navigation.history.rawValue, "\(ticket)", detail], in: module)
  }
}
