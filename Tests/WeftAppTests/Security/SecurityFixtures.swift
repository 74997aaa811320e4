import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

struct Club: App {
  var security = SecuritySettings()
  let barred = Locked<Set<String>>([])
  let opened = Locked<[String]>([])

  var routes: some Routes {
    Page("/") { Lounge() }
    Page("/gate") { request in Gate(next: try request.query("next")) }
    Page("/magic/:name") { request in
      try request.session.signIn(request.parameter("name"))
      return Lounge()
    }
    Page("/pay") { Lounge() }.contentSecurityPolicy("frame-src https://pay.example")
    Page("/broken") { _ -> String in throw Mishap() }
    Route(.post, "/sign-in") { request in
      try request.session.signIn(request.form["name"] ?? "")
      throw Redirect(to: "/members", flash: "Welcome")
    }
    Route(.post, "/sign-out") { request in
      try await request.session.signOut()
      return .text("bye")
    }
    Route(.post, "/note") { request in
      try request.session.set("note", to: String(decoding: request.body, as: UTF8.self))
      return .text("noted")
    }
    Route(.post, "/return") { _ in .text("back") }.allowingCrossSiteRequests()
    Route(.get, "/me") { .text("\($0.session.user ?? "nobody") \($0.session["note"] ?? "-")") }
    Route(.get, "/client") {
      .text("\($0.clientAddress ?? "-") \($0.isSecure) \($0.headers["Host"] ?? "-")")
    }
    Guard { request in
      await Task.yield()
      if try request.query("locker") == "boss" { throw HTTPError(.forbidden) }
    } routes: {
      Page("/locker") { [opened] in Locker(opened: opened) }
    }
    EmbeddedFile("/club.css", bytes: "p {}".utf8)
    Middleware { request, next in
      var response = try await next(request)
      response.headers.append("X-Zone", "members")
      return response
    } routes: {
      Guard { [barred] request in
        guard let user = request.session.user else {
          throw Redirect(to: "/gate", query: ["next": request.target])
        }
        if barred.withLock({ $0.contains(user) }) { throw HTTPError(.forbidden) }
      } routes: {
        Page("/members") { Lounge() }
        Page("/members/badge") { request in p(.id("badge")) { request.headers["X-Badge"] ?? "" } }
        Route(.get, "/members/list") { _ in .text("everyone") }
      }
    }
  }
}

private struct Lounge: View {
  @Environment(\.session) var session
  @Environment(\.flash) var flash
  @Environment(\.navigate) var navigate
  @Environment(\.download) var download

  var body: some View {
    p(.id("who")) { "\(session.user ?? "nobody") \(session["note"] ?? "-") \(flash ?? "-")" }
    Tally()
    button { "Note" }.on(.click) { try session.set("note", to: "live") }
    button { "Export" }.on(.click) { download("list.txt", text: "everyone") }
    button { "Bar Bob" }.on(.click) { try await session.signOut(user: "bob") }
    button { "Leave" }.on(.click) {
      try await session.signOut()
      navigate("/", flash: "Goodbye")
    }
    ForEach(["/members?tab=a&b", "/members/badge", "/pay", "/magic/cy"], id: \.self) { path in
      a(.href(path)) { path }
    }
  }
}

private struct Locker: View {
  let opened: Locked<[String]>
  @QueryParameter("locker") var locker = ""

  var body: some View {
    input().on(.input) { locker = $0.value }
    button { "Open \(locker)" }.on(.click) { opened.withLock { $0.append(locker) } }
  }
}

private struct Gate: View {
  let next: String?
  @State var seen = ""
  @Environment(\.session) var session

  var body: some View {
    button(.id("ask")) { seen }.on(.click) { seen = session.user ?? "nobody" }
    button { "Enter" }.on(.click) {
      try session.signIn("ada")
      throw Redirect(toLocal: next, flash: "Welcome")
    }
  }
}

/// One process of the club, as a server drives it.
final class ClubHouse {
  final class Link: SocketOutput {
    private(set) var frames: [String] = []
    private(set) var closeReason: String?
    lazy var socket = TabSocket(self)

    var session: Session? { socket.tab?.session }
    var refusal: ProtocolViolation? { closeReason.flatMap(ProtocolViolation.init) }
    var isForbidden: Bool { closeReason == "The page answers \(HTTPStatus.forbidden)." }

    func send(text: [UInt8]) { frames.append(String(decoding: text, as: UTF8.self)) }
    func close(code: UInt16, reason: String) { closeReason = reason }
  }

  static let secret = String(repeating: "a", count: 32)

  let clock = VirtualClock()
  let scheduler = TestScheduler()
  let host: AppHost
  let problems = Locked<[String]>([])

  init(
    _ app: Club = Club(), secret: String = ClubHouse.secret, store: (any SessionStore)? = nil,
    cluster: (any ClusterLink)? = nil
  ) throws {
    var environment = AppEnvironment()
    environment.clock = clock.clock
    (environment.sessionStore, environment.cluster) = (store, cluster)
    let running = try RunningApp(
      app, environment: environment, secret: secret, harness: .init(clock: clock.clock)
    ) { [problems] problem in
      problems.withLock { $0.append("\(problem)") }
    }
    host = AppHost(running, on: [scheduler], files: TestDisk())
  }

  deinit {
    scheduler.run(host.loops[0].tabs.endAll)
  }

  func respond(
    _ method: HTTPMethod = .get, _ target: String, cookies: String = "", headers: HTTPHeaders = [:],
    body: String = "", from peer: String? = nil, isSecure: Bool = false
  ) async throws -> Response {
    var request = try Request(
      method: method, target: target, headers: headers, body: Array(body.utf8))
    request.headers["Cookie"] = cookies
    request.headers["Content-Type"] = PageLoad.formType
    request.headers["Host"] = headers["Host"] ?? "club.example"
    (request.clientAddress, request.isSecure) = (peer, isSecure)
    return try await run { [host, request] in await host.respond(to: request) }
  }

  /// The session's cookie.
  func signIn(_ name: String) async throws -> String {
    try await respond(.post, "/sign-in", body: "name=\(name)").cookie("weft-session")
  }

  func me(_ cookies: String) async throws -> String {
    try await respond(.get, "/me", cookies: cookies).bodyText
  }

  /// Loads a page, and gives the hello and the cookies of its socket.
  func paint(
    _ path: String, cookies: String = ""
  ) async throws -> (hello: ClientMessage.Hello, cookies: String) {
    let response = try await respond(.get, path, cookies: cookies)
    let token = try #require(response.bodyText.firstMatch(of: /data-token="([^"]+)"/)).1
    let hello = ClientMessage.Hello(
      token: String(token), target: path, isAdopted: true, digest: "",
      script: ClientScript.name(for: .plain), tab: "tab")
    return (hello, try cookies + "; " + response.cookie("weft-browser"))
  }

  func connect(_ hello: ClientMessage.Hello, cookies: String) async throws -> Link {
    let link = Link()
    let upgrade = try Request(target: TabSocket.path, headers: ["Cookie": cookies])
    scheduler.run { link.socket.open(hello, upgrade: upgrade, in: host.loops[0].tabs) }
    _ = try await scheduler.settle(
      until: { !link.frames.isEmpty || link.closeReason != nil }, timeout: .seconds(600))
    return link
  }

  func advance(by duration: Duration) async {
    await scheduler.settle()
    clock.now += duration
    for sleeper in clock.sleepers where sleeper.deadline <= clock.now { clock.wake(sleeper) }
    await scheduler.settle()
  }

  private func run<Value>(_ work: @escaping () async -> Value) async throws -> Value {
    var result: Value?
    SchedulerExecutor(scheduler).start { result = await work() }
    _ = try await scheduler.settle(until: { result != nil }, timeout: .seconds(600))
    guard let result else { throw Mishap() }
    return result
  }
}

extension Response {
  var bodyText: String { String(decoding: body, as: UTF8.self) }

  func setCookieField(_ name: String) -> String? {
    headers.values(for: "Set-Cookie").first { $0.hasPrefix(name + "=") }
  }

  /// As a browser sends it back.
  func cookie(_ name: String) throws -> String {
    String(try #require(setCookieField(name)).prefix { $0 != ";" })
  }
}

extension ClientMessage.Hello {
  /// The hello of the same document after it has been live.
  var again: Self {
    var hello = self
    (hello.attempt, hello.epoch, hello.lastFrame) = (attempt + 1, 1, 1)
    return hello
  }
}
