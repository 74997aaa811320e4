import Foundation
import Testing
import WeftTesting

@testable import TestSupport

@Suite struct ActionTests {
  private let journal = Journal()

  @Test func aClickBubblesUntilStopped() async throws {
    let page = try await TestPage {
      div {
        button { b { "Go" } }.on(.click) { journal.add("go") }
        button { "Stop" }.on(.click.stoppingPropagation()) { journal.add("stop") }
      }
      .on(.click) { journal.add("outer") }
      .on(.doubleClick) { journal.add("double") }
    }
    try await page.click("b")
    #expect(journal.take() == ["go", "outer"])
    try await page.doubleClick(.text("Stop"))
    #expect(journal.take() == ["stop", "stop", "double"])
  }

  @Test func typingFocusesAndLeavingCommits() async throws {
    let page = try await TestPage {
      input()
        .on(.focus) { journal.add("focus") }
        .on(.input) { journal.add("input \($0.value)") }
        .on(.change) { journal.add("change \($0.value)") }
        .on(.blur) { journal.add("blur") }
    }
    try await page.type("é \"x\"", into: "input")
    #expect(journal.take() == ["focus", "input é \"x\""])
    try await page.blur()
    #expect(journal.take() == ["change é \"x\"", "blur"])
    #expect(try page.find("input").value == "é \"x\"")
  }

  @Test func selectsByTextOrValue() async throws {
    let page = try await TestPage {
      HTML.select(.multiple()) {
        option(.value("s")) { "Small" }
        option(.value("m")) { "Medium" }
        option { "Large" }
      }
      .on(.change) { journal.add($0.values.joined(separator: ",")) }
    }
    try await page.select("Small", "m", in: "select")
    try await page.select("Large", in: "select")
    #expect(journal.take() == ["s,m", "Large"])
  }

  @Test func ticksBoxesAndRadioButtons() async throws {
    let page = try await TestPage {
      label {
        input(.type(.checkbox)).on(.change) { journal.add("\($0.isChecked)") }
        "Gift"
      }
      input(.id("a"), .type(.radio), .name("size"), .checked())
      input(.id("b"), .type(.radio), .name("size"))
      label(.id("self"), .for("self")) { "Names itself" }
    }
    try await page.check(.label("Gift"))
    try await page.check(.label("Gift"))
    try await page.check(.label("Gift"), false)
    try await page.click(.text("Gift"))
    #expect(journal.take() == ["true", "false", "true"])
    try await page.check("#b")
    #expect(try page.findAll("[type=radio]").map(\.isChecked) == [false, true])
    try await page.click("#self")
  }

  @Test func submitsAsABrowserDoes() async throws {
    let page = try await TestPage {
      form {
        input(.name("v"), .id("text"))
        input(.name("v"), .type(.checkbox), .value("unticked"))
        input(.name("v"), .value("disabled"), .disabled())
        textarea(.name("v")) { "note" }
        button(.type(.button)) { "Help" }
        button(.name("v"), .value("save")) { "Save" }
      }
      .on(.submit.resettingForm()) { journal.add($0.values(for: "v").joined(separator: ",")) }
    }
    try await page.type("one", into: "#text")
    try await page.click(button: "Help")
    try await page.click(button: "Save")
    try await page.submit("form")
    try await page.type("two", into: "#text")
    try await page.press(.enter, in: "#text")
    #expect(journal.take() == ["one,note,save", ",note", "two,note,save"])
  }

  @Test func pressesKeys() async throws {
    let page = try await TestPage {
      input()
        .on(.keyDown("k", modifiers: .control)) { journal.add("search") }
        .on(.keyUp) { journal.add("up \($0.key.name)") }
      button { "Go" }.on(.click) { journal.add("click") }
    }
    try await page.press("k", in: "input")
    try await page.press("k", modifiers: .control, in: "input")
    try await page.press(.enter, in: "button")
    try await page.press(.space, in: "button")
    #expect(journal.take() == ["up k", "search", "up k", "click", "click"])
  }

  @Test func sendsDatesAsAScriptWould() async throws {
    let page = try await TestPage {
      p().on(.custom("due", detail: Date.self)) { journal.add("\($0.timeIntervalSince1970)") }
    }
    try await page.send(custom: "due", detail: Date(timeIntervalSince1970: 90), to: "p")
    #expect(journal.take() == ["90.0"])
  }

  @Test func sendsPointerAndCustomEvents() async throws {
    let page = try await TestPage {
      div { p { "Pad" } }
        .on(.pointerMove) { journal.add("\($0.x) \($0.y) \($0.buttons)") }
        .on(.pointerEnter) { journal.add("enter") }
        .on(.custom("picked", detail: [Int].self)) { journal.add("\($0)") }
    }
    try await page.send(.pointerMove, to: "p", x: 1.5, y: 2, buttons: 1)
    try await page.send(.pointerEnter, to: "p")
    try await page.send(custom: "picked", detail: [3, 4], to: "p")
    #expect(journal.take() == ["1.5 2.0 1", "[3, 4]"])
  }
}
