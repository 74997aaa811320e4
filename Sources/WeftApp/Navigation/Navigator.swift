/// Holds a tab's location, and changes its page without a page load.
final class Navigator: PageService {
  struct Visit: Equatable {
    var location = PageLocation("/")
    var flash: String?
  }

  static let event = "navigate"

  /// A loader need not heed cancellation. With this many at work, the latest navigation waits.
  private static let maximumLoads = 4

  weak var bridge: BrowserBridge?
  let tree: Tree
  let visit: TrackedValue<Visit>
  var site: (app: RunningApp, environment: EnvironmentValues)?
  /// Nil until a socket has claimed the page.
  var socket: SocketRequest?
  /// Nil in an island.
  private(set) var session: CookieSession?
  /// Stops listening for the user's sign-out.
  var stopWatching: (() -> Void)?
  /// The document's content security policy, unless that is the app's.
  private var policy: String?
  private var identities: [RouteContent.Identity] = []
  var readsRequest = false
  var hasMiddleware = false
  /// An island's location is its own affair, and wherever it goes is a page load for its host.
  var isIsland = false

  /// The number of the client's last navigation. Commands carry it, so it can tell a stale one.
  var ticket = 0
  private var task: Task<Void, Never>?
  private var waiting: (() -> Void)?
  private var loadCount = 0
  var isLeaving = false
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
  var prefix: PathPrefix { bridge?.prefix ?? .none }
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

  func start(_ navigation: Navigation) {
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
}
