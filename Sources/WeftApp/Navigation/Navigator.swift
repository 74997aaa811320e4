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
  /// The socket's. Nil until one has claimed the page.
  fileprivate var headers: HTTPHeaders?
  private var identities: [RouteContent.Identity] = []
  private var readsRequest = false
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

  /// The root view of a tab. The first one that a tab renders sets up its navigator.
  static func root(
    showing page: LoadedPage, at location: PageLocation, flash: String?, in app: RunningApp
  ) -> some View {
    EffectView(page.content.asRoot.navigationTitle(app.app.title)) { writer in
      guard let navigator = writer.environment.navigator else { return }
      navigator.site = navigator.site ?? (app, writer.environment)
      (navigator.identities, navigator.readsRequest) = (page.identities, page.readsRequest)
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
    // The address bar belongs to the navigation that is under way.
    guard !isLeaving, !isIsland else { return }
    let refresh = Navigation(to: location.description, history: .replace, isRefresh: true)
    send("navigated", Navigation(to: location.description, history: history))
    if readsRequest { start(refresh) }
  }

  func close() {
    task?.cancel()
    (site, task, waiting) = (nil, nil, nil)
  }

  private func receive(_ values: [String]) throws -> (() async throws -> Void)? {
    guard values.count == 3, values[0].hasPrefix("/"),
      let history = Navigation.History(rawValue: values[1]), let ticket = Int(values[2])
    else { throw MalformedEvent() }
    self.ticket = ticket
    start(Navigation(to: values[0], history: history))
    return task.map { task in { await task.value } }
  }

  private func take(_ error: any Error) -> Bool {
    guard headers != nil else { return false }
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
    guard let app = site?.app, let headers else { return }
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
      let page = isReserved ? nil : await navigation.load(from: app, headers: headers)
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
    if !navigation.isRefresh { send("navigated", navigation, isNew: page.identities != identities) }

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
    guard !navigation.url.lowercased().hasPrefix("javascript:") else {
      return navigate(to: "", history: .replace, flash: nil)
    }
    send("leave", navigation)
  }

  private func send(_ command: String, _ navigation: Navigation, isNew: Bool = false) {
    // A browser would take the first segment of such a path for a host.
    let prefix = !navigation.isExternal && navigation.url.hasPrefix("//") ? "/." : ""
    bridge?.send(
      command,
      [prefix + navigation.url, navigation.history.rawValue, "\(ticket)", isNew ? "new" : ""],
      in: nil)
  }
}

extension Session {
  /// Lets the page go to others, whose loaders get the headers of its socket.
  package func allowNavigation(headers: HTTPHeaders) {
    // They are kept for as long as the tab is open, and those of the handshake are of no use.
    var kept: HTTPHeaders = [:]
    for field in headers.fields {
      let name = field.name.lowercased()
      if name.hasPrefix("sec-websocket-") || name == "upgrade" || name == "connection" { continue }
      kept.append(field.name, field.value)
    }
    bridge.service(Navigator.self)?.headers = kept
  }
}
