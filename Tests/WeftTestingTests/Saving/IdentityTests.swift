import Foundation
import Testing
import WeftTesting

private struct NamedCount: View {
  let name: String
  @State var count = 0

  var body: some View { button(.id(name)) { "\(name) \(count)" }.on(.click) { count += 1 } }
}

private struct Release<Content: View>: App {
  var content: (@Sendable () -> Content)?

  var routes: some Routes { Page("/") { content?() } }
}

@Suite struct SavedIdentityTests {
  @Test func rowsWhoseKeysPrintAlikeKeepTheirOwnState() async throws {
    let dates = [100.1, 100.6].map(Date.init(timeIntervalSince1970:))
    let page = try await TestPage {
      ForEach(dates, id: \.self) { NamedCount(name: $0 == dates[0] ? "first" : "second") }
    }
    try await page.click("#first")
    try await page.restart()
    #expect(page.text == "first 1 second 0")
  }

  @Test func stateOutlastsADeployThatAddsTextAndModifiers() async throws {
    let page = try await TestPage(Release { Optional(NamedCount(name: "a")) }, at: "/")
    try await page.click("#a")
    try await page.restart(
      into: Release {
        VStack {
          Text("New")
          Optional(NamedCount(name: "a").disabled(false).background(.red, in: Capsule()).task {})
        }
      })
    #expect(page.text.hasSuffix("a 1"))
  }
}
