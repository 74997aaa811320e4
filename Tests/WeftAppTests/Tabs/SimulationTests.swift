import RandomTrees
import Simulation
import Testing

@testable import WeftTesting

/// The test kit's client. `Tests/Browser/test_simulation.py` puts the real one in its place.
private final class KitClient: SimulatedClient {
  private let link = TestLink()
  private lazy var client = TestClient(link: link)
  private var html = ""

  func perform(_ step: ClientStep) throws -> ClientReport {
    var report = ClientReport()
    switch step {
    case .load(let html):
      self.html = html
      client = TestClient(link: link)
      client.isOffline = true
    case .open:
      let tag = try #require(html.firstMatch(of: /(client\.[^"]+)" data-token="([^"]+)"/))
      let hello = client.hello(token: "\(tag.2)", target: "/", script: "\(tag.1)", tab: "tab")
      link.put(hello.bytes, .events)
    case .cut:
      client.isOffline = true
    case .receive(let message):
      try client.receive(Array(message.utf8))
    case .act(let event, let entry):
      client.fire(event, on: try client.dom.node(1), values: ["\(entry)"])
    }
    report.sent = link.take(.events).map { String(decoding: $0, as: UTF8.self) }
    report.page = client.dom.body.innerHTML()
    report.isTold = client.patches.contains(.notice("Your last action may not have been saved."))
    return report
  }
}

@Suite struct SimulationTests {
  @Test(arguments: Restarts.allCases)
  func noEventIsLostOrDoubledAndThePageConverges(kind: Restarts) async throws {
    let runs = kind.hasStore ? 250 : kind == .never ? 1500 : 750
    let failures = try await simulate(kind, runs: isLongRun ? runs : runs / 5, client: KitClient())
    #expect(Array(failures.prefix(3)) == [])
  }
}
