/// One of a host's threads. It answers HTTP requests, and holds tabs and their measurements.
///
/// Any thread may use `scheduler` and `perform`. The rest belongs to the loop's thread.
package final class HostLoop: @unchecked Sendable {
  /// The client shows what is here in place of a page that keeps trapping.
  package static let failurePath = "/_weft/failure"

  package let scheduler: any Scheduler
  /// Runs tasks on the loop itself, outside any domain.
  let executor: SchedulerExecutor
  package let tabs: TabTable
  private let app: RunningApp
  private let files: any FileSystem
  /// This starts every token, so that a socket finds its tab's loop with no shared table.
  private let index: Int
  private var requestCount = 0
  private var lag = Histogram()

  init(_ app: RunningApp, scheduler: any Scheduler, index: Int, files: any FileSystem) {
    self.app = app
    self.scheduler = scheduler
    executor = SchedulerExecutor(scheduler)
    self.index = index
    self.files = files
    let log = app.environment.log.withoutRepeats()
    // In a test no real time passes, so nothing is slow and no visitor is too quick.
    let start = app.harness == nil ? nil : ContinuousClock.now
    let meter = SessionMeter(
      eventsPerSecond: start == nil ? app.limits.eventsPerSecond : .max,
      tasksPerSession: app.limits.tasksPerSession, blockingTime: app.limits.blockingTime,
      now: { start ?? .now }, exclusively: { withLoop($0) },
      blocked: { work, time in
        log.warning(
          "\(work) blocked its event loop. Move slow work into `offload`.",
          ["milliseconds": time.milliseconds])
      })
    tabs = TabTable(app, scheduler: scheduler, meter: meter)
  }

  /// Runs `work` on the loop and returns its result.
  package func perform<Result: Sendable>(_ work: @escaping @Sendable () -> Result) async -> Result {
    await withCheckedContinuation { continuation in
      scheduler.schedule { continuation.resume(returning: work()) }
    }
  }

  // MARK: Requests

  /// Answers a request in a domain of its own. Call it from a task on the loop.
  func respond(to request: Request, as activity: Activity) async -> Response {
    requestCount += 1
    do {
      var response = try await inNewDomain(activity) { await self.respond(to: request, in: $0) }
      if let stream = response.stream { response.stream = contained(stream, as: activity) }
      return response
    } catch {
      let isToBlame = (error as? Domain.Death)?.isToBlame != false
      return await errorPage(isToBlame ? .internalServerError : .serviceUnavailable, for: request)
    }
  }

  private func inNewDomain<Value>(
    _ activity: Activity, _ work: @escaping (Domain) async throws -> Value
  ) async throws -> Value {
    let domain = Domain(in: tabs.domains)
    return try await domain.call(activity, timer: tabs.meter) { try await work(domain) }
  }

  private func contained(_ stream: @escaping Response.Stream, as activity: Activity)
    -> Response.Stream
  {
    { [self] writer in
      try await withTaskExecutorPreference(executor) { @concurrent in
        try await inNewDomain(activity) { [app] _ in
          do { try await stream(writer) } catch {
            if !(error is CancellationError) { app.report(error) }
            throw error
          }
        }
      }
    }
  }

  /// The error page is the app's code too, and may be what traps.
  private func errorPage(_ status: HTTPStatus, for request: Request) async -> Response {
    let page = try? await inNewDomain(Activity("The error page")) { [app] _ in
      app.response(for: HTTPError(status), to: request)
    }
    var response = page ?? .text("\(status)\n", status: status)
    await app.gatekeeper.finish(&response, for: request)
    return response
  }

  private func respond(to request: Request, in domain: Domain) async -> Response {
    var request = request
    var response: Response
    do {
      if let file = request.isReserved ? ownFile(for: request) : nil {
        response = file
      } else {
        request = try await app.gatekeeper.identify(request)
        response = try await answer(request, in: domain)
      }
    } catch {
      response = app.response(for: error, to: request)
    }
    app.islands?.share(&response, for: request)
    await app.gatekeeper.finish(&response, for: request)
    return response
  }

  private func answer(_ request: Request, in domain: Domain) async throws -> Response {
    if let own = await ownResponse(to: request) { return own }
    if let memory = app.memory, memory.isTight, app.isPage(request) {
      try await memory.admitVisitor()
    }
    if app.recordsTabs, app.isPage(request) {
      app.startJournal(in: domain, at: request.target, for: request.session)
    }
    let answer = try await app.answer(request, for: .httpRequest)
    var response = answer.response
    if let page = answer.page { try await paint(page, for: request, in: domain, into: &response) }
    return response
  }

  /// Returns one of Weft's scripts or stylesheets, which are the same for everyone.
  private func ownFile(for request: Request) -> Response? {
    guard request.method != .options else { return nil }
    return app.files.response(to: request) ?? ClientScript.response(to: request)
  }

  /// Returns the answer to a request that no route of the app's has a say in.
  private func ownResponse(to request: Request) async -> Response? {
    guard request.isReserved else { return nil }
    if request.path == Handover.path {
      return await Handover.respond(to: request, gatekeeper: app.gatekeeper)
    }
    if request.path == Self.failurePath {
      // A browser would log the status 500 as one more error.
      var page = app.response(for: HTTPError(.internalServerError), to: request)
      page.status = .ok
      return page
    }
    if let preflight = app.islands?.preflight(request) { return preflight }
    guard request.isTransfer else { return nil }
    do {
      return try await inBackground { [files] in try Transfers.respond(to: request, files: files) }
    } catch {
      app.report(error)
      return .text("The server cannot use the file.", status: .internalServerError)
    }
  }

  /// Renders a page as HTML. Its tab is kept only if a socket will come for it.
  private func paint(
    _ page: LoadedPage, for request: Request, in domain: Domain, into response: inout Response
  )
    async throws
  {
    let browser = request.browser ?? SecureRandom.token()
    let flash = app.gatekeeper.flash(of: request)
    let tab = await tabs.makeTab(for: request, browser: browser, in: domain)
    var claim: String?
    defer {
      if let claim { tab.waitForSocket(claim: claim) } else { tab.end() }
    }
    let session = try tab.mount(page, at: request.target, flash: flash)
    let paint = session.firstPaint()

    var script = historyScript(for: request)
    if !session.isInert || app.harness?.watcher != nil {
      let token =
        PageToken.make(loopIndex: index, for: request.session.currentSignIn)
        + PageToken.suffix(carrying: flash, for: browser, by: app.gatekeeper)
      script = clientScript(for: paint, token: token, in: shell(for: request))
      response.setCookie(Request.browserCookieName, to: browser, maxAge: Archive.browserLifetime)
      if request.method == .get { claim = PageToken.claimKey(token, browser: browser) }
    }
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    response.headers.append("Vary", "Accept-Language")
    // With `no-store` the page would stay out of the back/forward cache. A copy that Back brings
    // up has a spent token, and so mounts afresh.
    if !response.headers.list("Cache-Control").contains("no-store") {
      response.headers["Cache-Control"] = "private, no-cache"
    }
    if request.cookie(Gatekeeper.flashCookie) != nil {
      response.removeCookie(Gatekeeper.flashCookie)
    }
    response.body = shell(for: request).translated(into: paint.language)
      .bytes(title: paint.title, head: paint.head, body: paint.body, script: script)
    response = await response.compressedWithoutBlocking(for: request)
  }

  private func shell(for request: Request) -> DocumentShell {
    request.isReserved ? .plain : app.shell
  }

  /// The script is not deferred, since it has to be listening before anything can be clicked.
  private func clientScript(for paint: FirstPaint, token: String, in shell: DocumentShell) -> String
  {
    let shape = [Int(paint.checksum), paint.nodeCount] + paint.splits
    let modules =
      paint.modules.isEmpty ? "" : " data-modules=\"\(paint.modules.joined(separator: " "))\""
    return """
      <script src="\(app.prefix.added(to: ClientScript.path(for: shell)))" data-token="\(token)" \
      data-digest="\(paint.digest)" data-limit="\(app.limits.messageSize)" \
      data-shape="\(shape.map(String.init).joined(separator: ","))"\(modules)></script>
      """
  }

  /// Returns the script of a page with no client, which usually is none.
  ///
  /// If the visitor came to the page over a socket and now loads it again, Back changes only the
  /// address bar, because the entry before shares its document. The client leaves a cookie where
  /// that can happen, and the page then gets the few lines that load what the address bar shows.
  private func historyScript(for request: Request) -> String {
    guard request.cookie("weft-history") != nil else { return "" }
    return "<script src=\"\(app.prefix.added(to: ClientScript.historyPath))\" async></script>"
  }

  // MARK: Measurements

  /// Notes how long work has to wait for this loop.
  func sampleLag() {
    let start = ContinuousClock.now
    scheduler.schedule { [self] in lag.record(start.duration(to: .now)) }
  }

  var reading: MetricsReading {
    let meter = tabs.meter
    // Readings are added up, so only the first loop tells of what all share.
    let archive = index == 0 ? app.archive : nil
    return MetricsReading(
      values: [
        .isSavingFailing: archive?.isFailing == true ? 1 : 0,
        .traps: index == 0 ? app.caretaker.trapCount : 0,
        .storeFailures: archive?.store.failureCount ?? 0,
        .connectedSessions: tabs.connectedCount, .parkedSessions: tabs.parked.count,
        .socketTabs: tabs.connectedCount - tabs.polledCount, .polledTabs: tabs.polledCount,
        .unclaimedSessions: tabs.unclaimed.count, .events: meter.events,
        .refusedEvents: meter.refusedEvents, .requests: requestCount,
      ], renders: meter.renders, lag: lag)
  }
}
