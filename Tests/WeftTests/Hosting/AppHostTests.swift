import Foundation
import Testing
import Weft

private struct Counter: View {
  @State var count = 0

  var body: some View {
    button { "\(count)" }.on(.click) { count += 1 }
  }
}

/// Blocks its loop in each of the ways that an author can.
private struct Sleeper: View {
  @State var isSlow = false

  var body: some View {
    button { isSlow ? Self.block() : "" }
      .on(.click) { _ = Self.block() }
      .on(.doubleClick) {
        await Task.yield()
        _ = Self.block()
        isSlow = true
      }
  }

  static func block() -> String {
    usleep(2_000)
    return "slept"
  }
}

private struct Shop: App {
  var limits = Limits()
  var level = Log.Level.info
  let entries = Locked<[Log.Entry]>([])

  var messages: [String] { entries.withLock { $0.map(\.message) } }

  func startUp(_ environment: inout AppEnvironment) {
    environment.log = Log(level: level) { [entries] entry in entries.withLock { $0.append(entry) } }
  }

  var routes: some Routes {
    Page("/") { Counter() }
    Page("/sleeper") { Sleeper() }
    Route(.get, "/slow") { _ in .text(Sleeper.block()) }
    StaticFiles("/files", folder: URL(filePath: #filePath).deletingLastPathComponent().path)
    Route(.get, "/report") { _ in .text((1...200_000).map(String.init).joined(separator: ",")) }
    MetricsRoute("/metrics")
  }
}

extension AppHost {
  fileprivate func get(_ path: String) async throws -> (status: Int, text: String) {
    let response = await respond(to: try Request(target: path, headers: ["Host": "shop.test"]))
    return (response.status.code, String(decoding: response.body, as: UTF8.self))
  }
}

@Suite(.timeLimit(.minutes(1))) struct AppHostTests {
  @Test func aLargeResponseIsCompressedToo() async throws {
    try await MemoryHost.run(Shop()) { host in
      let request = try Request(target: "/report", headers: ["Accept-Encoding": "gzip"])
      let (plain, response) = (try await host.get("/report"), await host.respond(to: request))
      #expect(response.headers["Content-Encoding"] == "gzip")
      #expect(response.body == Gzip.compress(Array(plain.text.utf8)))
    }
  }

  @Test func aTabIsServedResumedAndRestoredWithNoSocket() async throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: folder) }
    var kept: MemoryTab?
    try await MemoryHost.run(Shop(), in: folder) { host in
      let tab = try await MemoryTab("/", on: host)
      #expect(tab.html.contains(">0</button>"))
      #expect(try await tab.connect(to: host) == "[1,0,[9,1,0]]")
      tab.send("[1,1,1]")
      #expect(await tab.next() == #"[2,1,[0,2,"1"]]"#)

      tab.disconnect()
      #expect(try await tab.connect(to: host, from: [1, 2, 1]) == #"["resume",1,true]"#)
      tab.send("[2,2,1]")
      #expect(await tab.next() == #"[3,2,[0,2,"2"]]"#)
      kept = tab
    }
    try await MemoryHost.run(Shop(), in: folder) { host in
      let frame = try await kept?.connect(to: host, from: [1, 3, 2])
      #expect(frame?.contains(#""2"]"#) == true)
    }
  }

  @Test func aSocketFromAnotherSiteIsRefusedEvenIfTheServerForgetsToAsk() async throws {
    try await MemoryHost.run(Shop()) { host in
      let upgrade = try Request(
        target: "/_weft/socket", headers: ["Host": "shop.test", "Origin": "http://other.test"])
      #expect(host.isSocket(upgrade))
      #expect(host.refusal(ofSocket: upgrade)?.status == .forbidden)
      let tab = try await MemoryTab("/", on: host)
      #expect(
        try await tab.connect(to: host, origin: "http://other.test") == "closed 1008 Forbidden")
    }
  }

  @Test func anOversizedMessageClosesTheSocket() async throws {
    var shop = Shop()
    shop.limits.messageSize = 1000
    try await MemoryHost.run(shop) { host in
      let tab = try await MemoryTab("/", on: host)
      try await tab.connect(to: host)
      tab.send(String(repeating: " ", count: 1001))
      #expect(await tab.next() == "closed 1009 The message is too large.")
    }
  }

  @Test func filesComeInTheBody() async throws {
    let source = try String(contentsOfFile: #filePath, encoding: .utf8)
    try await MemoryHost.run(Shop()) { host in
      let response = try await host.get("/files/AppHostTests.swift")
      #expect(response == (200, source))
    }
  }

  @MainActor @Test func aHostSaysWhoTheClientIsAndMayAddAPrefix() async throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: folder) }
    var cookie: String?
    try await Shop().host(on: [MemoryHost.Loop()], dataFolder: folder.path, pathPrefix: "/shop") {
      let request = try Request(target: "/shop/", clientAddress: "192.0.2.1", isSecure: true)
      #expect(request.clientAddress == "192.0.2.1")
      cookie = await $0.respond(to: request).headers["Set-Cookie"]
    }
    #expect(cookie?.contains("Path=/shop;") == true && cookie?.hasSuffix("; Secure") == true)
  }

  @Test func healthTurnsWhenTheAppStops() async throws {
    var kept: AppHost?
    try await MemoryHost.run(Shop()) { host in
      let response = try await host.get("/_weft/health")
      #expect(response == (200, "ok\n"))
      kept = host
    }
    let response = try await kept?.get("/_weft/health")
    #expect(response?.status == 503)
  }

  @Test func metricsCountSessionsEventsAndRenders() async throws {
    try await MemoryHost.run(Shop()) { host in
      _ = try await MemoryTab("/", on: host)
      for isParked in [false, true] {
        let tab = try await MemoryTab("/", on: host)
        try await tab.connect(to: host)
        tab.send("[1,1,1]")
        _ = await tab.next()
        if isParked { tab.disconnect() }
      }
      // The health route waits for every loop, and so for the tab that is being parked.
      #expect(try await host.get("/_weft/health").status == 200)
      let lines = Set(try await host.get("/metrics").text.split(separator: "\n"))
      #expect(
        lines.isSuperset(of: [
          "weft_sessions_connected 1", "weft_sessions_parked 1", "weft_sessions_unclaimed 1",
          "# TYPE weft_events_total counter", "weft_events_total 2", "weft_requests_total 4",
          "weft_render_seconds_count 2", #"weft_render_seconds_bucket{le="+Inf"} 2"#,
        ]), "\(lines.sorted())")
      while try await host.get("/metrics").text.contains("weft_loop_lag_seconds_count 0") {
        await Task.yield()
      }
    }
  }

  @Test func onlyTheNewestUnclaimedPagesAreKept() async throws {
    var shop = Shop()
    shop.limits.unclaimedSessions = 2
    try await MemoryHost.run(shop) { host in
      let first = try await MemoryTab("/", on: host)
      for _ in 1...20 { _ = try await MemoryTab("/", on: host) }
      #expect(try await host.get("/metrics").text.contains("\nweft_sessions_unclaimed 4\n"))
      #expect(try await first.connect(to: host)?.hasPrefix("[1,0,[9,1,1]") == true)
    }
  }

  @Test func whatBlocksALoopIsNamed() async throws {
    var shop = Shop()
    shop.limits.blockingTime = .milliseconds(1)
    try await MemoryHost.run(shop) { host in
      _ = try await host.get("/slow?secret=1")
      let tab = try await MemoryTab("/sleeper", on: host)
      try await tab.connect(to: host)
      tab.send("[1,1,1]")
      tab.send(#"[2,1,1,"dblclick"]"#)
      while await tab.next()?.contains("slept") == false {}
    }
    let culprits = [
      "GET /slow", "The click handler of Sleeper", "The dblclick handler of Sleeper",
      "Rendering Sleeper",
    ]
    for culprit in culprits {
      #expect(
        shop.messages.contains("\(culprit) blocked its event loop. Move slow work into `offload`."))
    }
  }

  @Test func requestsAreLoggedWithoutTheirSecrets() async throws {
    let shop = Shop(level: .debug)
    try await MemoryHost.run(shop) { host in
      _ = try await host.get("/missing?token=secret")
      _ = try await host.get("/_weft/transfer/secret")
    }
    let entries = shop.entries.withLock { $0.filter { $0.level == .debug } }
    #expect(entries.map(\.message) == ["GET /missing", "GET /_weft/transfer"])
    #expect(entries.map { $0.fields["status"] } == ["404", "404"])
  }
}
