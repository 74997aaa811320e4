import Testing
import Weft

@testable import WeftInspector

struct AccessTests {
  private static let strangers: [(String?, HTTPHeaders)] = [
    ("192.0.2.7", ["Host": "localhost"]),
    ("::ffff:192.0.2.7", ["Host": "localhost"]),
    ("2001:db8::1", ["Host": "localhost"]),
    (nil, ["Host": "localhost"]),
    ("127.0.0.1", [:]),
    ("127.0.0.1", ["Host": "shop.example"]),
    ("127.0.0.1", ["Host": "localhost.shop.example"]),
    ("127.0.0.1", ["Host": "127.0.0.1.shop.example:8080"]),
    ("127.0.0.1", ["Host": "localhost", "Forwarded": "for=192.0.2.7"]),
    ("127.0.0.1", ["Host": "localhost", "x-forwarded-proto": "https"]),
    ("127.0.0.1", ["Host": "localhost", "X-Real-IP": "192.0.2.7"]),
  ]

  @Test(arguments: [
    ("127.0.0.1", "127.0.0.1:8080"), ("::1", "[::1]:8080"), ("::ffff:127.0.0.1", "LOCALHOST"),
    ("127.0.0.1", "shop.localhost:8080"),
  ])
  func localClientsGetThePageWithoutTheAppsHead(peer: String, host: String) async throws {
    let shop = try InspectedShop()
    let page = try await shop.respond(to: Inspector.path, from: peer, headers: ["Host": host])
    #expect(page.bodyText.contains("<title>Weft Inspector</title>"))
    #expect(!page.bodyText.contains("shop.css"))
    await shop.close(
      try #require(await shop.connect(to: Inspector.path, from: peer, headers: ["Host": host])))
  }

  @Test(arguments: strangers)
  func othersSeeWhatTheyWouldIfItWereOff(peer: String?, headers: HTTPHeaders) async throws {
    let (shop, plain) = try (InspectedShop(), InspectedShop(isOn: false))
    let log = Inspector.logPath(try shop.inspector.open(await savedLog(clicks: 0), name: "a"))
    let script = Inspector.path + "/inspector.js"
    for target in [Inspector.path, Inspector.path + "/logs", script, log, log + "/0"] {
      let answer = try await shop.respond(to: target, from: peer, headers: headers)
      let expected = try await plain.respond(to: target)
      #expect(answer.status == .notFound)
      #expect(answer.headers == expected.headers && answer.body == expected.body)
    }
    #expect(await shop.connect(to: Inspector.path, from: peer, headers: headers) == nil)
  }

  @Test(
    arguments: [true, false], ["/_weft", "/_weft/other", "//_weft/inspect", "/%5Fweft/inspect"])
  func aCatchAllPageGetsNothingReserved(isOn: Bool, target: String) async throws {
    let shop = try InspectedShop(isOn: isOn)
    #expect(try await shop.respond(to: target).status == .notFound)
    #expect(try await shop.respond(to: "/_wefts").status == .ok)
  }

  @Test(arguments: [nil, "null", "http://shop.example", "http://localhost:9090"])
  func anotherOriginCannotPostALog(origin: String?) async throws {
    let shop = try InspectedShop()
    var headers: HTTPHeaders = ["Host": "localhost:8080"]
    headers["Origin"] = origin
    let answer = try await shop.respond(
      to: Inspector.path + "/logs", headers: headers, posting: savedLog(clicks: 0))
    #expect(answer.status == .forbidden)
    #expect(shop.inspector.library.listings.isEmpty)
  }

  @Test(arguments: ["http", "https"], [false, true])
  func aLogIsPostedFromTheSchemeThatIsServed(scheme: String, isSecure: Bool) async throws {
    let answer = try await InspectedShop().respond(
      to: Inspector.path + "/logs",
      headers: ["Host": "localhost:8080", "Origin": "\(scheme)://localhost:8080"],
      posting: savedLog(clicks: 0), isSecure: isSecure)
    #expect(answer.status == ((scheme == "https") == isSecure ? .ok : .forbidden))
  }

  @Test(arguments: [
    ("0.0.0.0", "is at http://127.0.0.1:80/_weft/inspect"),
    ("[::]", "is at http://[::1]:80/_weft/inspect"),
    ("192.0.2.7", "answers only on loopback, which --host 192.0.2.7 does not listen on."),
  ])
  func theAnnouncementNamesAnAddressThatWorks(host: String, ending: String) {
    #expect(Inspector.announcement(host: host, port: 80) == "The inspector \(ending)")
  }
}
