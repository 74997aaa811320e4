import Testing
import WeftTesting

@testable import TestSupport

@Suite struct TypingTests {
  private let journal = Journal()

  @Test func refusedEditsGoBackOnceTheServerHasSeenThem() async throws {
    let page = try await TestPage {
      input(.id("text"), .value("fixed")).on(.input) {}
      textarea { "fixed" }.on(.input) {}
      input(.id("free")).on(.input) {}
      input(.id("secret"), .attribute("value", nil)).on(.input) {}
    }
    page.link.hold(.frames)
    for field: TestQuery in ["#text", "textarea", "#free", "#secret"] {
      try await page.type("x", into: field)
    }
    #expect(try page.findAll("input, textarea").map(\.value) == ["x", "x", "x", "x"])
    try await page.releaseLink()
    #expect(try page.findAll("input, textarea").map(\.value) == ["fixed", "fixed", "x", "x"])
  }

  @Test func refusedChoicesGoBack() async throws {
    let page = try await TestPage {
      input(.id("box"), .type(.checkbox), .checked(false)).on(.change) {}
      input(.id("free"), .type(.checkbox), .value("own")).on(.change) {}
      ForEach(0..<2) { row in
        input(.id("r\(row)"), .type(.radio), .name("r"), .checked(row == 0)).on(.change) {}
      }
      HTML.select { ForEach(0..<3) { row in option(.selected(row == 1)) { "\(row)" } } }
        .on(.change) {}
    }
    for box: TestQuery in ["#box", "#free", "#r1"] { try await page.check(box) }
    try await page.select("2", in: "select")
    #expect(try page.findAll("input").map(\.isChecked) == [false, true, true, false])
    #expect(try page.find("select").value == "1")
  }

  @Test func aFieldThatListensForChangeKeepsItsDraft() async throws {
    let page = try await TestPage { input(.value("fixed")).on(.change) {} }
    page.link.hold(.frames)
    try await page.type("a", into: "input")
    try await page.press(.enter)
    try await page.type("ab", into: "input")
    try await page.releaseLink()
    #expect(try page.find("input").value == "ab")
    try await page.blur()
    #expect(try page.find("input").value == "fixed")
  }

  @Test func aDebouncedEditWaitsForItsTimeOrAnotherEvent() async throws {
    let page = try await TestPage {
      form { input().on(.input.paced(.debounce(.seconds(2)))) { journal.add($0.value) } }
        .on(.submit) { journal.add("submit") }
    }
    for text in ["a", "ab"] {
      try await page.type(text, into: "input")
      try await page.advanceClock(by: .seconds(1))
    }
    #expect(journal.take() == [])
    try await page.advanceClock(by: .seconds(1))
    #expect(journal.take() == ["ab"])
    try await page.type("abc", into: "input")
    try await page.press(.enter)
    try await page.advanceClock(by: .seconds(9))
    #expect(journal.take() == ["abc", "submit"])
  }

  @Test func aThrottleSendsTheFirstAndTheLast() async throws {
    let page = try await TestPage {
      input().on(.input.paced(.throttle(.seconds(2)))) { journal.add($0.value) }
    }
    for text in ["a", "ab", "abc"] { try await page.type(text, into: "input") }
    try await page.advanceClock(by: .seconds(1))
    #expect(journal.take() == ["a"])
    try await page.advanceClock(by: .seconds(1))
    try await page.type("abcd", into: "input")
    #expect(journal.take() == ["abc"])
    try await page.advanceClock(by: .seconds(2))
    #expect(journal.take() == ["abcd"])
  }

  @Test(arguments: [false, true]) func onlyAResettingFormIsSubmittedTwice(resets: Bool) async throws
  {
    struct Order: View {
      let event: HTMLEvent<FormEvent>
      let journal: Journal
      @Environment(\.clock) var clock

      var body: some View {
        form { button { "Send" } }.on(event) {
          journal.add("run")
          try await clock.sleep(for: .seconds(1))
        }
      }
    }
    let page = try await TestPage {
      Order(event: resets ? .submit.resettingForm() : .submit, journal: journal)
    }
    page.link.hold(.events)
    try await page.doubleClick("button")
    try await page.releaseLink()
    try await page.click("button")
    #expect(journal.take().count == (resets ? 3 : 1))
    try await page.advanceClock(by: .seconds(1))
    try await page.click("button")
    #expect(journal.take() == ["run"])
    try await page.advanceClock(by: .seconds(1))
  }

  @Test func aResetTellsTheListeners() async throws {
    let page = try await TestPage {
      form {
        input().on(.input) { journal.add("[\($0.value)]") }
        button(.type(.reset)) { "Reset" }
      }
    }
    try await page.type("a", into: "input")
    try await page.click(button: "Reset")
    #expect(journal.take() == ["[a]", "[]"])
  }

  @Test func keysOnTheWindowAreHeardAnywhereButAsText() async throws {
    let page = try await TestPage {
      input()
      div { "Shortcuts" }
        .on(.keyDown("j").onWindow()) { journal.add("next") }
        .on(.keyDown("k", modifiers: .command).onWindow()) { journal.add("search") }
        .on(.keyDown("x")) { journal.add("local") }
    }
    try await page.press("j")
    try await page.press("x")
    try await page.press("j", in: "input")
    try await page.press("k", modifiers: .command)
    #expect(journal.take() == ["next", "search"])
  }
}
