import RandomTrees
import Testing
import WeftTesting

/// Portals and outlets that come, go, move and change their names from one step to the next.
private struct Scene: View {
  struct Row: Identifiable {
    let id: Int
    let target: String?
    let outlet: String?
    let isNested: Bool
    let isEmpty: Bool
  }

  let rows: [Row]

  init(seed: Int) {
    var random = SeededGenerator(seed: seed)
    rows = (0..<7).shuffled(using: &random).prefix(.random(in: 0...7, using: &random)).map {
      Row(
        id: $0, target: [nil, "x", "y"].randomElement(using: &random) ?? nil,
        outlet: [nil, nil, "x", "y"].randomElement(using: &random) ?? nil,
        isNested: .random(using: &random), isEmpty: .random(using: &random))
    }
  }

  var body: some View {
    ForEach(rows) { row in
      Portal(to: row.target) {
        if !row.isEmpty { b { "\(row.id)" } }
        if row.isNested { Portal { i { "\(row.id)" } } }
      }
      if !row.isEmpty { "\(row.id)" }
      if let name = row.outlet {
        if row.isNested { div { PortalOutlet(name) } } else { PortalOutlet(name) }
      }
    }
  }
}

private struct Scenes: View {
  @State var seed = 0

  var body: some View {
    button { "Next" }.on(.click) { seed += 1 }
    Scene(seed: seed)
  }
}

private struct Mishap: Error {}

private struct Zone: View {
  @Environment(\.timeZone) private var zone
  @State private var count = 0

  var body: some View {
    button(.id("zone")) { "\(zone.secondsFromGMT()) \(count)" }.on(.click) { count += 1 }
    button { "Fail" }.on(.click) { throw Mishap() }
  }
}

private struct Shell: View {
  @State private var hasOutlet = false

  var body: some View {
    header { if hasOutlet { PortalOutlet("bar") } }
    ErrorBoundary {
      Portal(to: "bar") { Zone() }.environment(\.timeZone, .init(secondsFromGMT: 3600) ?? .gmt)
    } fallback: { _, _ in
      "Failed"
    }
    button { "Outlet" }.on(.click) { hasOutlet.toggle() }
  }
}

@Suite struct PortalTests {
  @Test func patchedEqualsFresh() async throws {
    let page = try await TestPage { Scenes() }
    for seed in 1...400 {
      try await page.click(button: "Next")
      let patched = page.html.replacing(" data-weft-on=\"click\"", with: "")
      let fresh = try Scenes(seed: seed).renderHTML()
      try #require(patched == fresh, "seed \(seed)")
    }
  }

  @Test func contentBelongsToWhereItIsWritten() async throws {
    let page = try await TestPage { Shell() }
    try await page.click("#zone")
    #expect(page.text == "Outlet 3600 1 Fail")
    try await page.click(button: "Outlet")
    #expect(try page.find("header").text == "3600 1 Fail")
    try await page.click(button: "Fail")
    #expect(page.text == "Failed Outlet")
  }

  @Test func aClosedPageFreesItsPortals() async throws {
    final class Witness {}
    weak var witness: Witness?
    let page = try await TestPage {
      Holder(make: {
        let made = Witness()
        witness = made
        return made
      })
    }
    try await page.click(button: "Hold")
    #expect(witness != nil)
    try await page.close()
    #expect(witness == nil)
  }
}

private struct Holder: View {
  let make: () -> AnyObject
  @State private var held: AnyObject?

  var body: some View {
    Portal { button { "Hold" }.on(.click) { held = make() } }
  }
}
