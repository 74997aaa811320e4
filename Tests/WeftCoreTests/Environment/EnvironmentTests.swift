import Testing
import WeftTesting

@testable import TestSupport

private enum ThemeKey: EnvironmentKey { static let defaultValue = "plain" }
private enum UserKey: EnvironmentKey { static let defaultValue: String? = "guest" }

extension EnvironmentValues {
  fileprivate var theme: String {
    get { self[ThemeKey.self] }
    set { self[ThemeKey.self] = newValue }
  }

  fileprivate var user: String? {
    get { self[UserKey.self] }
    set { self[UserKey.self] = newValue }
  }

  fileprivate var nickname: String {
    get { user ?? "" }
    set { user = newValue }
  }
}

private struct Themed: View, Equatable {
  let journal: Journal
  @Environment(\.theme) var theme
  var body: some View {
    journal.render("themed")
    p { theme }
  }
}

private struct Greeting: View, Equatable {
  let journal: Journal
  @Environment(\.user) var user
  var body: some View {
    journal.render("greeting")
    p { user ?? "nobody" }
  }
}

private struct Panel: View, Equatable {
  let journal: Journal
  var body: some View {
    journal.render("panel")
    Themed(journal: journal)
    Greeting(journal: journal)
  }
}

@Suite struct EnvironmentTests {
  let journal = Journal()

  @Test func theNearestOverrideWinsAndSiblingsKeepTheDefault() async throws {
    let page = try await TestPage {
      Group {
        Themed(journal: journal)
        Panel(journal: journal).environment(\.theme, "inner").environment(\.user, nil)
      }.environment(\.theme, "outer")
      Panel(journal: journal)
    }
    #expect(page.text == "outer inner nobody plain guest")
  }

  @Test func aChangeReachesOnlyItsReadersEvenBelowASkippedView() async throws {
    let page = try await TestPage {
      Stages("light", "dark", "dark") { Panel(journal: journal).environment(\.theme, $0) }
    }
    _ = journal.take()
    try await page.click("#next")
    #expect(page.text == "dark guest")
    #expect(journal.take() == ["themed"])
    try await page.click("#next")
    #expect(journal.take() == [])
  }

  @Test func overridingAnotherKeyUpdatesBothReaders() async throws {
    let page = try await TestPage {
      Stages(\EnvironmentValues.theme, \.nickname) { Panel(journal: journal).environment($0, "x") }
    }
    try await page.click("#next")
    #expect(page.text == "plain x")
  }

  @Test func headContentFollowsTheEnvironment() async throws {
    struct ThemeTag: View {
      @Environment(\.theme) var theme
      var body: some View { meta(.content(theme)) }
    }
    struct Article: View, Equatable {
      var body: some View { p { "text" }.head { ThemeTag() } }
    }
    let page = try await TestPage { Stages("a", "b") { Article().environment(\.theme, $0) } }
    try await page.click("#next")
    #expect(page.head == #"<meta content="b" data-weft-head="">"#)
  }
}
