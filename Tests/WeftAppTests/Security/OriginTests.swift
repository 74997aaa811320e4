import Testing

@testable import WeftApp
@testable import WeftTesting

@Suite struct OriginTests {
  private let club = Club(
    security: SecuritySettings(
      origins: ["https://Friend.example/"],
      trustedProxies: [" 10.0.0.0/8", "fd00::/8", "192.0.2.1"]))

  @Test(
    arguments: [
      (nil, nil, true), ("same-origin", "https://proxied.example", true), ("none", nil, true),
      (nil, "http://club.example", true), ("cross-site", "https://friend.example", true),
      ("cross-site", "https://other.example", false), ("same-site", "http://a.club.example", false),
      ("cross-site", nil, false), (nil, "null", false), (nil, "http://club.example:81", false),
      (nil, "http://club.example.other.example", false),
    ] as [(String?, String?, Bool)])
  func aPostHasToComeFromTheSiteItself(site: String?, origin: String?, passes: Bool) async throws {
    var headers: HTTPHeaders = [:]
    (headers["Sec-Fetch-Site"], headers["Origin"]) = (site, origin)
    let house = try ClubHouse(club)
    let response = try await house.respond(.post, "/note", headers: headers)
    #expect(response.status == (passes ? .ok : .forbidden))
    #expect(try await house.respond(.post, "/return", headers: headers).status == .ok)
    #expect(try await house.respond(.get, "/me", headers: headers).status == .ok)
  }

  @Test func aSocketHasToComeFromThePagesOriginOrAConfiguredOne() throws {
    let house = try ClubHouse(club)
    func passes(_ origin: String, from peer: String = "203.0.113.9") throws -> Bool {
      let headers: HTTPHeaders = [
        "Host": "inner:8080", "Origin": origin, "X-Forwarded-Host": "Club.example:443",
        "X-Forwarded-Proto": "https",
      ]
      var request = try Request(target: TabSocket.path, headers: headers)
      request.clientAddress = peer
      return house.host.refusal(ofSocket: request)?.status != .forbidden
    }
    #expect(try passes("http://inner:8080") && passes("https://friend.example"))
    #expect(try !passes("https://club.example") && !passes("null") && !passes("http://inner"))
    #expect(try passes("https://club.example", from: "10.0.0.1"))
    #expect(try !passes("http://club.example:443", from: "10.0.0.1"))
  }

  @Test(arguments: [
    ("203.0.113.9", "198.51.100.1", "203.0.113.9 false club.example"),
    ("192.0.2.2", "198.51.100.1", "192.0.2.2 false club.example"),
    ("192.0.2.1", "198.51.100.1", "198.51.100.1 true outer.example"),
    ("::ffff:10.1.2.3", "192.0.2.7, 198.51.100.1:443,10.0.0.2", "198.51.100.1 false outer.example"),
    ("fd12::1", "[2001:db8::1]:80", "2001:db8::1 true outer.example"),
    ("10.0.0.1", "198.51.100.1, <b>", "10.0.0.1 true outer.example"),
  ])
  func forwardedHeadersCountOnlyFromAProxy(peer: String, hops: String, seen: String) async throws {
    let headers: HTTPHeaders = [
      "X-Forwarded-For": hops, "X-Forwarded-Proto": "http, HTTPS",
      "X-Forwarded-Host": "outer.example",
    ]
    let response = try await ClubHouse(club).respond(.get, "/client", headers: headers, from: peer)
    #expect(response.bodyText == seen)
  }

  @Test func theOutermostTrustedProxyNamesTheSchemeAndTheHost() async throws {
    let headers: HTTPHeaders = [
      "X-Forwarded-For": "192.0.2.7, 198.51.100.1, 10.0.0.2",
      "X-Forwarded-Proto": "http, https, http",
      "X-Forwarded-Host": "forged.example, outer.example, inner",
    ]
    let response = try await ClubHouse(club).respond(
      .get, "/client", headers: headers, from: "10.0.0.1")
    #expect(response.bodyText == "198.51.100.1 true outer.example")
  }

  @Test(arguments: ["", "proxy.example", "10.0.0.0/33", "10.0.0.0/", "10.0.0/8", "::/-1", "/"])
  func aProxyThatIsNoAddressStopsTheApp(_ text: String) {
    let error = #expect(throws: SetupError.self) {
      try ClubHouse(Club(security: SecuritySettings(trustedProxies: [text])))
    }
    #expect(error?.description.contains("is not an IP address or a range") == true)
  }

  @Test func aWebhookIsCheckedInEverySpelling() {
    // Test case 2 of RFC 4231.
    let hex = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    let base64 = "W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM="
    let body = Array("what do ya want for nothing?".utf8)
    for signature in [hex, hex.uppercased(), " sha256=\(hex)\n", base64] {
      #expect(WebhookSignature.isValid(signature, for: body, secret: "Jefe"))
      #expect(!WebhookSignature.isValid(signature, for: body + [0], secret: "Jefe"))
    }
    for signature in [nil, "", "sha256=", String(hex.dropLast()), hex + "0", base64.lowercased()] {
      #expect(!WebhookSignature.isValid(signature, for: body, secret: "Jefe"))
    }
    let unkeyed = "b613679a0814d9ec772f95d778c35fc5ff1697c493715653c6c712144292c5ad"
    #expect(!WebhookSignature.isValid(unkeyed, for: [], secret: ""))
  }
}
