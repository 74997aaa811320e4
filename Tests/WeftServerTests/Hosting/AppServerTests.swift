import Foundation
import Testing
import WeftApp
import WeftCore
import WeftHTML
import WeftHTTP

@testable import WeftServer

private actor Ledger {
  private var total = 0
  func add() { total += 1 }
}

private actor Vault {
  private let executor = BlockingExecutor()
  nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }
  func thread() -> Int { pthread_self().hashValue }
}

private enum GreetingKey: EnvironmentKey { static let defaultValue = "unset" }

extension EnvironmentValues {
  fileprivate var greeting: String {
    get { self[GreetingKey.self] }
    set { self[GreetingKey.self] = newValue }
  }
}

private struct Secret: Error {}

private struct Counter: View {
  @Environment(\.greeting) var greeting
  @State var count = 0
  var body: some View {
    button(.title(greeting)) { "\(count)" }.on(.click) { count += 1 }
  }
}

/// Writes state after every kind of suspension. A write off the loop would be diagnosed.
private struct Wanderer: View {
  static let (ledger, vault) = (Ledger(), Vault())
  @State var steps = 0
  @State var result = ""

  var body: some View {
    button { result }.on(.click) {
      let home = pthread_self().hashValue
      for _ in 0..<20 {
        await Self.ledger.add()
        steps += 1
        async let other: Void = Self.ledger.add()
        await other
        steps += 1
        await withTaskGroup { $0.addTask { await Self.ledger.add() } }
        steps += 1
      }
      try await Task.sleep(for: .milliseconds(1))
      let away = await [Self.vault.thread(), offload { pthread_self().hashValue }]
      result = "\(steps) steps, \(away.contains(home) ? "blocked the loop" : "blocked elsewhere")"
    }
  }
}

/// Counts the sessions that hold one.
private final class Keepsake {
  static let count = Locked(0)

  init() { Self.count.withLock { $0 += 1 } }
  deinit { Self.count.withLock { $0 -= 1 } }
}

private struct Keeper: View {
  let isLive: Bool
  @State var keepsake = Keepsake()

  var body: some View {
    if isLive { Counter() }
  }
}

private struct Shop: App {
  var folder = "/nonexistent"
  let security = SecuritySettings(islandHosts: ["https://host.example"])
  let reported = Locked<[String]>([])

  var routes: some Routes {
    Page("/") { Counter() }
    Page("/kept/:kind") { Keeper(isLive: try $0.parameter("kind") == "live") }
    Page("/wander") { Wanderer() }
    Page("/orders/:id") { request in
      let (id, tab) = try (
        request.parameter("id", as: Int.self), request.query("tab", as: Int.self)
      )
      await Task.yield()
      return p { "\(request.environment.greeting) \(id) \(tab ?? 0)" }
    }
    Page("/orders/new") { "new order" }
    Page("/old") { _ -> String in throw Redirect(to: "/") }
    Page("/broken") { _ -> String in throw Secret() }
    Island("label") { (text: String) in p { text } }
    Route(.post, "/echo") { Response(body: $0.body) }
    StaticFiles("/", folder: folder)
  }

  func report(_ error: any Error) { reported.withLock { $0.append("\(error)") } }
}

@Suite struct AppServerTests {
  private static let secret = String(repeating: "s", count: 32)
  private static let cookie: HTTPHeaders = ["Cookie": "weft-browser=AAAAAAAAAAAAAAAAAAAAAA"]

  /// Returns what the server logged.
  @discardableResult
  private func serve(_ app: Shop = Shop(), _ visit: @escaping @Sendable (Int) throws -> Void)
    async throws -> [String]
  {
    var environment = AppEnvironment()
    environment.greeting = "hello"
    let logged = Locked<[String]>([])
    let listener = try HTTPServer(host: "127.0.0.1", port: 0, loops: 2)
    let islands = try IslandTable(of: app, settings: app.security, secret: Self.secret)
    let running = try RunningApp(app, environment: environment, islands: islands) { error in
      logged.withLock { $0.append("\(error)") }
    }
    let server = AppServer(running, on: listener)
    let result = await offload { Result { try visit(listener.port) } }
    await server.stop()
    try result.get()
    return logged.withLock { $0 }
  }

  private static func hello(_ port: Int, path: String = "/") throws -> String {
    let html = try HTTPClient(port: port).request(path, headers: cookie).bodyText
    let found = try #require(html.firstMatch(of: /data-token="([^"]+)" data-digest="([^"]+)"/))
    return hello(token: String(found.1), path: path, digest: String(found.2))
  }

  private static func hello(token: String, path: String, digest: String = "") -> String {
    let script = ClientScript.name(for: .plain)
    return
      #"["hello",1,"\#(token)","\#(path)",true,"\#(digest)","\#(script)","\#(UUID())","",1,0,0,0,0]"#
  }

  private static func socket(_ port: Int, sending message: String) throws -> WebSocketClient {
    let socket = try WebSocketClient(port: port, path: "/_weft/socket", headers: cookie)
    try socket.send(message)
    return socket
  }

  @Test func routesLoadBeforeFirstPaintWithTypedParameters() async throws {
    try await serve { port in
      let client = try HTTPClient(port: port)
      #expect(
        try client.request("/orders/7?tab=2").bodyText.hasSuffix(
          "<body><p>hello 7 2</p></body></html>"))
      #expect(try client.request("/orders/new/").bodyText.contains("new order"))
      #expect(try client.request("/orders/x").status == .notFound)
      #expect(try client.request("/orders/7?tab=x").status == .badRequest)
      #expect(try client.request("/old").headers["Location"] == "/")
      #expect(try client.request("/echo", method: .post, body: "ab").bodyText == "ab")
      #expect(try client.request("/echo").headers["Allow"] == "POST")
      #expect(try client.request("/", method: .put).status == .methodNotAllowed)
      #expect(try client.request("/nowhere").bodyText.contains("<h1>404 Not Found</h1>"))
    }
  }

  @Test func anErrorIsA500ThatHidesItsCauseAndReachesTheHook() async throws {
    let app = Shop()
    let logged = try await serve(app) { port in
      let response = try HTTPClient(port: port).request("/broken")
      #expect(response.status == .internalServerError)
      #expect(!response.bodyText.contains("Secret"))
      // The fault may pass, so a socket is told to try again and not to give up.
      let socket = try Self.socket(port, sending: Self.hello(token: "", path: "/broken"))
      #expect(try socket.receiveCloseCode() == 1011)
    }
    #expect(logged == ["Secret()", "Secret()"])
    #expect(app.reported.withLock { $0 } == logged)
  }

  @Test func staticFilesAreServedBesidePages() async throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    try Data(repeating: 0x20, count: 4000).write(to: folder.appending(path: "site.css"))
    try await serve(Shop(folder: folder.path())) { port in
      let client = try HTTPClient(port: port)
      let response = try client.request("/site.css", headers: ["Accept-Encoding": "gzip"])
      #expect(response.headers["Content-Type"] == "text/css; charset=utf-8")
      #expect(response.headers["Content-Encoding"] == "gzip")
      let tag = try #require(response.headers["ETag"])
      #expect(
        try client.request("/site.css", headers: ["If-None-Match": tag]).status == .notModified)
      #expect(try client.request("/").bodyText.contains(#"<button title="hello""#))
    }
  }

  @Test func aSocketClaimsItsSessionOnWhicheverLoopAndOnlyOnce() async throws {
    try await serve { port in
      // Connections alternate between the loops, so these hellos meet both cases.
      for hello in try [Self.hello(port), Self.hello(port), Self.hello(port)] {
        let tab = try Self.socket(port, sending: hello)
        #expect(try tab.receiveText() == "[1,0,[9,1,0]]")
        try tab.send("[1,1,1]")
        #expect(try tab.receiveText() == #"[2,1,[0,2,"1"]]"#)

        let copy = hello.replacing(/"[0-9A-F-]{36}"/, with: #""copy""#)
        let duplicate = try Self.socket(port, sending: copy).receiveText()
        #expect(duplicate.hasPrefix("[1,0,[9,1,1],[2,0,0,") && duplicate.contains(#""0"]"#))
      }
      let stranger = try Self.socket(
        port, sending: Self.hello(token: "99.x", path: "/", digest: "other"))
      #expect(try stranger.receiveText().hasPrefix("[1,0,[9,1,2],"))
    }
  }

  @Test func badSocketsAreClosedAndTouchNobodyElse() async throws {
    let logged = try await serve { port in
      let bystander = try Self.socket(port, sending: Self.hello(port))
      _ = try bystander.receiveText()
      let cases: [(String, UInt16)] = [
        ("nonsense", 1008), ("[1,1,1]", 1008), (#"["hello",2]"#, 4001),
        (Self.hello(token: "-1.x", path: "/nowhere"), 4000),
        (Self.hello(token: "", path: "no slash"), 4000),
      ]
      for (message, code) in cases {
        #expect(try Self.socket(port, sending: message).receiveCloseCode() == code)
      }
      let rude = try Self.socket(port, sending: Self.hello(port))
      _ = try rude.receiveText()
      try rude.send("[7,1,1]")
      #expect(try rude.receiveCloseCode() == 1008)

      var headers = WebSocketClient.handshakeHeaders
      headers.append("Origin", "https://elsewhere.example")
      #expect(
        try HTTPClient(port: port).request("/_weft/socket", headers: headers).status == .forbidden)

      try bystander.send("[1,1,1]")
      #expect(try bystander.receiveText() == #"[2,1,[0,2,"1"]]"#)
    }
    #expect(logged == [])
  }

  @Test func anInertPageHasNoScriptAndItsSessionIsFreedAtOnce() async throws {
    try await serve { port in
      let client = try HTTPClient(port: port)
      #expect(try !client.request("/kept/inert").bodyText.contains("<script"))
      #expect(Keepsake.count.withLock { $0 } == 0)
      #expect(try client.request("/kept/live").bodyText.contains("<script"))
      #expect(Keepsake.count.withLock { $0 } == 1)
    }
  }

  @Test func aHostOfIslandsReachesIslandsAndNoPage() async throws {
    try await serve { port in
      func status(_ path: String, from origin: String) throws -> HTTPStatus {
        var headers = WebSocketClient.handshakeHeaders
        headers.append("Origin", origin)
        return try HTTPClient(port: port).request(path, headers: headers).status
      }
      #expect(try status("/_weft/socket", from: "https://host.example") == .forbidden)
      #expect(try status("/_weft/island-socket", from: "https://other.example") == .forbidden)

      let origin: HTTPHeaders = ["Origin": "https://host.example"]
      func island(_ hello: String) throws -> WebSocketClient {
        let socket = try WebSocketClient(port: port, path: "/_weft/island-socket", headers: origin)
        try socket.send(hello)
        return socket
      }
      #expect(try island(Self.hello(port)).receiveCloseCode() == 4000)

      let token = try IslandToken.sign("label", props: "Signed", secret: Self.secret)
      let socket = try island(Self.hello(token: token, path: "/"))
      #expect(try socket.receiveText().contains("Signed"))
      try socket.send(#"[1,1,0,"navigate","/orders/new","push","1"]"#)
      #expect(try socket.receiveText() == #"[2,1,[11,0,"leave","/orders/new","push","1",""]]"#)

      let shared = try ["/_weft/islands.js", "/", "/orders/new"].map {
        try HTTPClient(port: port).request($0, headers: origin).headers[
          "Access-Control-Allow-Origin"]
      }
      #expect(shared == ["https://host.example", nil, nil])
    }
  }

  @Test func handlersComeBackToTheirLoopAfterEveryKindOfAwait() async throws {
    let logged = try await serve { port in
      let tabs = try (0..<40).map { _ in
        try Self.socket(port, sending: Self.hello(port, path: "/wander"))
      }
      for tab in tabs { _ = try tab.receiveText() }
      for tab in tabs { try tab.send("[1,1,1]") }
      for tab in tabs {
        var frame = ""
        while !frame.contains("steps") { frame = try tab.receiveText() }
        #expect(frame.contains("60 steps, blocked elsewhere"))
      }
    }
    #expect(logged == [])
  }
}
