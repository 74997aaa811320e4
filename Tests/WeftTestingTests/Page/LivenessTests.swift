import Testing
import WeftTesting

private struct Width: View {
  @Environment(\.viewportSize) private var size

  var body: some View { "\(size?.width ?? 0)" }
}

@Observable private final class Score {
  var points = 0
}

private struct Scoreboard: View {
  @Coordinator private var score = Score()

  var body: some View { "\(score.points)" }
}

private struct Site: App {
  private struct Frame: View {
    let content: RouteContent
    @Environment(\.flash) private var flash

    var body: some View {
      ForEach(["/inert", "/live", "/moved"], id: \.self) { path in a(.href(path)) { path } }
      output { flash ?? "" }
      content
    }
  }

  var routes: some Routes {
    Layout {
      Frame(content: $0)
    } routes: {
      Page("/inert") { p().onChange(of: 1) {}.navigationTitle("Inert").stylesheet("/a.css") }
      Page("/moved") { _ -> String in throw Redirect(to: "/inert", flash: "Moved") }
      Page("/live") { button().on(.click) {} }
      Page("/task") { p().task {} }
      Page("/appear") { p().onAppear {} }
      Page("/disappear") { p().onDisappear {} }
      Page("/change") { p().onChange(of: 1, initial: true) {} }
      Page("/action") { button().on(.click, .hide()) }
      Page("/hook") { div().hook("/a.js") }
      Page("/fact") { Width() }
      Page("/object") { Scoreboard() }
      Page("/portal") { Portal { button().on(.click) {} } }
    }
  }
}

@Suite struct LivenessTests {
  @Test(arguments: [
    "live", "task", "appear", "disappear", "change", "action", "hook", "fact", "object", "portal",
  ])
  func whateverCanChangeAPageMakesItLive(_ name: String) async throws {
    #expect(try await TestPage(Site(), at: "/\(name)").isLive)
  }

  @Test func linksLoadPagesUntilOneIsLive() async throws {
    let page = try await TestPage(Site(), at: "/inert")
    #expect(!page.isLive && page.title == "Inert")
    try await page.click(.role("link", name: "/moved"))
    #expect(try page.find("output").text == "Moved" && !page.isLive)
    try await page.reload()
    #expect(try page.find("output").text == "")

    try await page.click(.role("link", name: "/live"))
    #expect(page.isLive)
    try await page.click(.role("link", name: "/inert"))
    #expect(page.isLive && page.title == "Inert")
  }
}
