import Testing
import WeftTesting

private struct Stock: View {
  let loads: Int
  @State private var clicks = 0
  @Environment(\.navigate) private var navigate

  var body: some View {
    button { "\(loads) \(clicks)" }.on(.click) {
      clicks += 1
      navigate("", replacing: true)
    }
  }
}

private struct Warehouse: App {
  let loads = Shared(0)

  var routes: some Routes {
    Page("/stock") { _ in
      loads.update { $0 += 1 }
      return Stock(loads: loads.value)
    }
  }
}

@Test func goingToTheSameURLRunsItsLoaderAndKeepsItsState() async throws {
  let page = try await TestPage(Warehouse(), at: "/stock?shelf=2")
  try await page.click("button")
  #expect(page.text == "2 1" && page.url == "/stock?shelf=2")
}
