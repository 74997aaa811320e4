import Foundation
import Testing
import WeftCrypto
import WeftTesting

@testable import TestSupport
@testable import WeftApp

private struct Basket: Codable, Equatable {
  var owner = "Zoë"
  var items = 2
}

private struct Cart: View {
  @State var basket: Basket
  @QueryParameter("tab") private var tab = 1

  var body: some View {
    p { "\(basket.owner) \(basket.items) \(tab)" }
    button { "Add" }.on(.click) { (basket.items, tab) = (basket.items + 1, 2) }
    button { "Pay" }.on(.click) { throw Redirect(to: "/checkout") }
    a(.href("/help")) { "Help" }
  }
}

private struct Shop: App {
  var islandHosts: [String] = []
  var secondName = "time"
  var security: SecuritySettings { SecuritySettings(islandHosts: islandHosts) }

  var routes: some Routes {
    Layout {
      $0
    } routes: {
      Page("/*") { "A page" }
      Island("cart") { (basket: Basket) in Cart(basket: basket) }
    }
    Island(secondName) { (offset: Int, environment) in
      guard offset >= 0 else { throw HTTPError(.notFound, "Too early.") }
      return "\(environment.clock.date.timeIntervalSince1970 + Double(offset))"
    }
  }
}

private let secret = String(repeating: "s", count: 32)

private func signed(_ json: String) -> String {
  let payload = Base64URL.encode(json.utf8)
  return "\(payload).\(Signature.of("island." + payload, secret: secret))"
}

private func refusal(of token: String, at time: Double = 0) -> String? {
  do {
    _ = try IslandToken.verify(token, secrets: [secret], at: Date(timeIntervalSince1970: time))
    return nil
  } catch {
    return error.message
  }
}

@Suite(.hidesExpectedFailures) struct IslandTests {
  @Test func anIslandMountsWithItsPropsAndReachesNoPage() async throws {
    let island = try await TestPage(Shop(), island: "cart", props: Basket())
    try await island.click(button: "Add")
    #expect(try island.find("p").text == "Zoë 3 2" && island.url == "/")
    try await island.click(.role("link", name: "Help"))
    #expect(island.externalURL == "/help")
    try await island.click(button: "Pay")
    #expect(try island.externalURL == "/checkout" && island.find("p").text == "Zoë 3 2")
  }

  @Test func aLoaderHasTheServicesAndMayRefuse() async throws {
    let clock = EnvironmentClock(now: { .init(sinceOrigin: .seconds(40)) }, sleep: { _ in })
    let island = try await TestPage(Shop(), island: "time", props: 2) { $0.clock = clock }
    #expect(island.text == "42.0")
    let refused = await failure {
      _ = try await TestPage(Shop(), island: "time", props: -1)
    }
    #expect(refused.hasSuffix("Too early."))
    let misfit = await failure {
      _ = try await TestPage(Shop(), island: "cart", props: ["owner": "Bo"])
    }
    #expect(misfit.hasSuffix("does not fit Basket at props.items."))
  }

  @Test func aTokenIsGoodUntilItExpires() throws {
    let end = Date(timeIntervalSince1970: 100)
    let token = try IslandToken.sign("cart", props: Basket(), expires: end, secret: secret)
    #expect(token == signed(#"{"expires":100,"island":"cart","props":{"items":2,"owner":"Zoë"}}"#))
    #expect(refusal(of: token, at: 99) == nil)
    #expect(refusal(of: token, at: 100) == "The token has expired.")
    #expect(refusal(of: signed(#"{"island":"a","props":null,"expires":null}"#), at: 1e12) == nil)
  }

  @Test func everyChangeToATokenIsRefused() throws {
    let token = try IslandToken.sign("cart", props: Basket(), secret: secret)
    var forgeries = ["", ".", token + ".", token + "0", String(token.dropLast())]
    forgeries.append(try IslandToken.sign("cart", props: Basket(), secret: secret + "s"))
    for index in token.indices {
      var altered = token
      altered.replaceSubrange(index...index, with: token[index] == "a" ? "b" : "a")
      forgeries.append(altered)
    }
    #expect(forgeries.allSatisfy { refusal(of: $0)?.contains("signature is wrong") == true })
    #expect(refusal(of: String(repeating: "a", count: 70_000))?.contains("64 KiB") == true)
  }

  @Test(arguments: ["[]", "{}", #"{"island":"a","exp":1}"#, #"{"island":"a","expires":"1"}"#])
  func aSignedTokenOfAnotherFormIsRefused(_ json: String) {
    #expect(refusal(of: signed(json))?.contains("must be JSON") == true)
  }

  @Test func mistakesInTheSetUpNameTheirRemedy() {
    func problem(_ app: Shop, secret: String? = secret) -> String {
      #expect(throws: SetupError.self) {
        try IslandTable(of: app, settings: app.security, secret: secret)
      }?
      .description ?? ""
    }
    #expect(problem(Shop(), secret: nil).contains("Set WEFT_SECRET"))
    #expect(problem(Shop(), secret: "short").contains("at least 32 bytes"))
    #expect(problem(Shop(secondName: "cart")).contains("Rename one"))
    for host in ["*", "null", "shop.example", "https://*.example", "https://shop.example/cart"] {
      #expect(problem(Shop(islandHosts: [host])).contains("is not an origin"))
    }
  }

  @Test func hostsMatchAsABrowserSpellsThem() throws {
    let hosts = try OriginList(["https://Shop.Example:443/", "http://[::1]:3000"], in: "hosts")
    let origins = [
      "https://shop.example", "http://[::1]:3000", "http://shop.example",
      "https://shop.example:444", "https://shop.example.org", "null",
    ]
    let matching = try origins.filter {
      hosts.contains(originOf: try Request(target: "/", headers: ["Origin": $0]))
    }
    #expect(matching == Array(origins.prefix(2)))
  }

  @Test func theStylesheetOfIslandsHasNoRuleForThePage() {
    let pageSelector = #/:root|(?:^|[(,{}\s])(?:html|body)[),{\s:]/#
    #expect(defaultStylesheet.text.contains(pageSelector))
    #expect(!defaultStylesheet.islandText.contains(pageSelector))
  }
}
