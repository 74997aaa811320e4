import Testing
import WeftTesting

@testable import TestSupport

struct Obstacles: View {
  @State var keys = [1]

  var body: some View {
    ul { ForEach(keys, id: \.self) { key in li { "Row \(key)" } } }
    button(.id("off"), .disabled()) { span { "Off" } }
    fieldset(.disabled()) { input(.id("fenced")) }
    div(.hidden()) { button(.id("unseen")) { "Unseen" } }
    button { "Repeat" }.on(.click) { keys.append(1) }
    button { "Throw" }.on(.click) { throw Mishap() }
    form {
      input(.id("needed"), .required())
      input(.id("fixed"), .readonly())
      HTML.select { option { "Small" } }
    }
  }
}

@Suite(.hidesExpectedFailures) struct FailureTests {
  @Test func aMissingElementShowsItsNeighbourhood() async throws {
    let page = try await TestPage { Obstacles() }
    let message = await failure {
      try await page.click("ul > .gone")
    }
    #expect(
      message == """
        No element matches "ul > .gone" in:
          <ul>
            <li>Row 1</li>
          </ul>
        """)
  }

  @Test(arguments: [
    ("input", "3 elements match \"input\"", #"<input id="fixed" readonly="">"#),
    ("#off span", "span \"Off\" is disabled", #"<button disabled="" id="off">"#),
    ("#fenced", "input#fenced is disabled", #"<fieldset disabled="">"#),
    ("#unseen", "button#unseen \"Unseen\" is hidden", #"<div hidden="">"#),
    ("a:hover", "The selector \"a:hover\" is not understood at \"hover\"", ":nth-child(n)"),
    (TestQuery.text("Repeat"), "Obstacles has two rows with the key \"1\"", "its own key"),
    (TestQuery.text("Throw"), "The page threw Mishap", "allowsErrors"),
  ])
  func aClickFails(on query: TestQuery, start: String, detail: String) async throws {
    let page = try await TestPage { Obstacles() }
    let message = await failure {
      try await page.click(query)
    }
    #expect(message.hasPrefix(start))
    #expect(message.contains(detail))
    // A problem that has been reported does not fail the next action too.
    try await page.settle()
  }

  @Test func anActionMustSuitItsTarget() async throws {
    let page = try await TestPage { Obstacles() }
    let messages = [
      await failure {
        try await page.type("x", into: "ul")
      },
      await failure {
        try await page.type("x", into: "#fixed")
      },
      await failure {
        try await page.select("Huge", in: "select")
      },
      await failure {
        try await page.check("#needed")
      },
      await failure {
        try await page.submit("ul")
      },
      await failure {
        try await page.submit("form")
      },
    ]
    #expect(
      messages.map { $0.prefix { $0 != "," } } == [
        "ul \"Row 1\" is not a field to type into", "input#fixed is read-only",
        "select \"Small\" offers no option \"Huge\"",
        "input#needed is not a checkbox or a radio button", "ul \"Row 1\" is not in a form",
        "A browser would not submit this form",
      ])
  }

  @Test func aSlipInFirstPaintFailsAtTheMount() async {
    let message = await failure {
      _ = try await TestPage { Obstacles(keys: [2, 2]) }
    }
    #expect(message.contains("two rows"))
  }

  @Test func errorsCanBeAllowed() async throws {
    let page = try await TestPage { Obstacles() }
    page.allowsErrors = true
    try await page.click(button: "Throw")
    #expect(page.errors.map { $0 is Mishap } == [true])
    #expect(page.patches == [.notice("Something went wrong. Please try again.")])
  }

  /// A second issue, for the error that ends the test, would get past the filter.
  @Test(.filterIssues { !$0.comments.contains { $0.rawValue.hasPrefix("No element matches") } })
  func theErrorThatEndsATestIsNoSecondFailure() async throws {
    try await TestPage { Obstacles() }.click("#gone")
    Issue.record("The test went on.")
  }

  @Test func aClosedPageTakesNoAction() async throws {
    let page = try await TestPage { Tally() }
    try await page.close()
    let message = await failure {
      try await page.click("button")
    }
    #expect(message == "The page is closed.")
  }
}
