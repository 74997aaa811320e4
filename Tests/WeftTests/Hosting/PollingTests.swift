import Foundation
import Testing
import Weft

private struct Counter: View {
  @State var count = 0

  var body: some View { button { "\(count)" }.on(.click) { count += 1 } }
}

private struct Shop: App {
  var limits: Limits {
    var limits = Limits()
    limits.messageSize = 1000
    return limits
  }

  var routes: some Routes { Page("/") { Counter() } }
}

/// The fallback over HTTP, through the public host.
@Suite(.timeLimit(.minutes(1))) struct PollingTests {
  private struct Poller {
    let host: AppHost
    var headers: HTTPHeaders = ["Host": "shop.test", "Origin": "http://shop.test"]
    var hello = ""
    var address = "/_weft/poll"

    init(on host: AppHost) async throws {
      self.host = host
      let page = await host.respond(to: try Request(target: "/", headers: headers))
      headers["Cookie"] = page.headers["Set-Cookie"].map { String($0.prefix { $0 != ";" }) }
      let html = String(decoding: page.body, as: UTF8.self)
      let found = try #require(html.firstMatch(of: /data-token="([^"]+)" data-digest="([^"]+)"/))
      let script = ClientScript.name(for: .plain)
      hello = #"["hello",1,"\#(found.1)","/",true,"\#(found.2)","\#(script)","tab","",1,0,0,0,0]"#
    }

    mutating func open() async throws {
      address += "/" + (try await post("", hello)).dropFirst(4).prefix { $0 != "\n" }
    }

    func post(_ query: String, _ body: String = "", with other: HTTPHeaders = [:]) async throws
      -> String
    {
      var request = try Request(
        method: .post, target: address + query, headers: headers, body: Array(body.utf8))
      for field in other { request.headers[field.name] = field.value }
      let response = await host.respond(to: request)
      return "\(response.status.code) \(String(decoding: response.body, as: UTF8.self))"
    }
  }

  @Test func aRequestThatComesTwiceDoesNoHarm() async throws {
    try await MemoryHost.run(Shop()) { host in
      var tab = try await Poller(on: host)
      #expect(try await tab.post("") == "204 ")
      try await tab.open()
      for _ in 0..<2 {
        #expect(try await tab.post("?send=1", "[1,1,1]") == "204 ")
        #expect(try await tab.post("?from=1&wait=1") == #"200 [2,1,[0,2,"1"]]"#)
      }
      #expect(try await tab.post("?send=1", "[1,1,1]\n[2,2,1]") == "204 ")
      #expect(try await tab.post("?from=2&wait=1") == #"200 [3,2,[0,2,"2"]]"#)
      for query in ["?send=9", "?send=-1", "?from=9", "?from=-1", "?from=1", ""] {
        #expect(try await tab.post(query, "[3,3,1]").hasPrefix("409"))
      }
      #expect(try await tab.post("?send=3&close=1") == "204 ")
      #expect(try await tab.post("?from=3").hasPrefix("404"))
    }
  }

  @Test func itChecksOriginCookieAndSize() async throws {
    try await MemoryHost.run(Shop()) { host in
      var tab = try await Poller(on: host)
      let stranger: HTTPHeaders = ["Origin": "http://other.test"]
      #expect(try await tab.post("", tab.hello, with: stranger).hasPrefix("403"))
      try await tab.open()
      #expect(try await tab.post("?from=0", with: stranger).hasPrefix("403"))
      #expect(try await tab.post("?from=0", with: ["Cookie": ""]).hasPrefix("404"))
      _ = try await tab.post("?send=1", String(repeating: "x", count: 1001))
      #expect(try await tab.post("?from=1&wait=1").contains(#""code":1009"#))
    }
  }
}
