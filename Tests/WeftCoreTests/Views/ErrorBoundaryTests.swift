import Testing
import WeftTesting

private func guarded(@ViewBuilder _ content: () -> some View) -> some View {
  ErrorBoundary(content: content) { error, retry in
    button(.id("retry")) { "caught \(error)" }.on(.click, perform: retry)
  }
}

private struct Fragile: View {
  let breaks: Bool
  var body: some View {
    get throws {
      if breaks { throw Oops() }
      return p { "fine" }
    }
  }
}

@Suite struct ErrorBoundaryTests {
  @Test func aThrowingHandlerShowsTheFallbackAndRetryStartsAfresh() async throws {
    let page = try await TestPage {
      Tally(id: "outside")
      guarded {
        Tally(id: "inside")
        hr().on(.click) { throw Oops() }
      }
    }
    for target: TestQuery in ["#outside", "#inside", "hr"] { try await page.click(target) }
    #expect(page.text == "outside=1 caught Oops()")
    try await page.click("#retry")
    #expect(page.text == "outside=1 inside=0")
  }

  @Test func tasksActionsAndBodiesAreCaughtToo() async throws {
    let page = try await TestPage {
      guarded { "a".task { throw Oops() } }
      guarded { "b".onAppear { throw Oops() } }
      guarded { div { Fragile(breaks: true) } }
    }
    #expect(try page.findAll("#retry").count == 3)
  }

  @Test func anErrorFindsItsBoundaryAfterItsViewHasGone() async throws {
    struct Loader: View {
      @Environment(\.clock) var clock
      @State var isLoading = false
      var body: some View {
        if !isLoading {
          hr().on(.click) {
            isLoading = true
            try await clock.sleep(for: .seconds(1))
            throw Oops()
          }
        }
      }
    }
    let page = try await TestPage { guarded { Loader() } }
    try await page.click("hr")
    try await page.advanceClock(by: .seconds(1))
    #expect(page.text == "caught Oops()")
  }

  @Test func anErrorInAFallbackGoesToTheOuterBoundary() async throws {
    let page = try await TestPage {
      guarded {
        ErrorBoundary {
          Fragile(breaks: true)
        } fallback: { _, _ in
          Fragile(breaks: true)
        }
      }
    }
    #expect(page.text == "caught Oops()")
  }

  @Test func outsideABoundaryThePageShowsANoticeAndLivesOn() async throws {
    let page = try await TestPage {
      Tally(id: "a")
      br().on(.click) { () async throws in throw Oops() }
    }
    page.allowsErrors = true
    try await page.click("br")
    #expect(page.patches == [.notice("Something went wrong. Please try again.")])
    #expect(page.errors.map { $0 as? Oops } == [Oops()])
    try await page.click("#a")
    #expect(page.text == "a=1")
  }

  @Test func nothingRendersWithOldPropsBelowABodyThatThrew() async throws {
    struct Row: View {
      let index: Int
      @Binding var items: [String]
      var body: some View { items[index] }
    }
    struct Rows: View {
      @State var items = ["a"]
      var body: some View {
        get throws {
          if items.isEmpty { throw Oops() }
          return p { Row(index: 0, items: $items) }.on(.click) { items = [] }
        }
      }
    }
    let page = try await TestPage { guarded { Rows() } }
    try await page.click("p")
    #expect(page.text == "caught Oops()")
  }

  @Test func aBodyThatThrewTakesItsPlaceOnceItRecovers() async throws {
    let page = try await TestPage {
      Stages(nil, true, false, true) {
        "before"
        if let breaks = $0 { Fragile(breaks: breaks) }
        "after"
      }
    }
    page.allowsErrors = true
    for expected in ["beforeafter", "before fine after", "beforeafter"] {
      try await page.click("#next")
      #expect(page.text == expected)
    }
    #expect(page.errors.count == 2)
  }
}
