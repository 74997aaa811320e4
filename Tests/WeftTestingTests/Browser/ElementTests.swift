import Testing
import WeftTesting

@testable import TestSupport

private struct Editor: View, Equatable {
  @ElementReference private var field
  @State private var isEditing = false
  @State private var isOpen = false
  @State private var farewells = 0

  var body: some View {
    button { "Edit" }.on(.click) {
      isEditing.toggle()
      field.focus()
    }
    if isEditing {
      input(.id("field"), .value("draft")).reference(field).transition("fade")
        .onDisappear { farewells += 1 }
    }
    button { "Copy" }.on(.click) { field.copyToClipboard() }
    button { "Open" }.on(.click) { isOpen = true }
    dialog { form(.method("dialog")) { button { "Cancel" } } }.presented($isOpen)
    output { "\(isOpen) \(farewells)" }
  }
}

private struct Toast: View {
  let journal: Journal
  @State private var isShown = true

  var body: some View {
    button { "Hide" }.on(.click) { isShown = false }
    if isShown {
      Portal { p { "Hi" }.transition("fade").onDisappear { journal.add("fading") } }
      hr().onDisappear { journal.add("plain") }
    }
  }
}

private struct Menu: View {
  @State private var count = 0

  var body: some View {
    button { "Menu" }.on(.click, .toggle("#menu"), .toggleClass("a b", on: "#menu"))
      .on(.click, .toggleAttribute("aria-expanded", between: "true", and: "false"))
      .on(.keyDown(.escape), .hide("#menu"))
    button { "Add" }.on(.click) { count += 1 }.on(.click, .copy("50%: yes!"))
    p(.id("menu"), .class("n\(count)"), .attribute("hidden", "\(count)")) { "Items" }
  }
}

@Suite struct ElementTests {
  private let journal = Journal()

  @Test func aCommandReachesAnElementThatAppearsWithIt() async throws {
    let page = try await TestPage { Editor() }
    try await page.click(button: "Edit")
    #expect(page.focused?["id"] == "field")
    try await page.click(button: "Copy")
    #expect(page.clipboard == "draft")
    #expect(Editor() == Editor())
  }

  @Test func aCommandWithoutItsElementIsDropped() async throws {
    let page = try await TestPage { Editor() }
    try await page.click(button: "Copy")
    #expect(page.patches == [.load("elements")])
    #expect(page.clipboard == nil)
  }

  @Test func aDialogWritesBackToItsBinding() async throws {
    let page = try await TestPage { Editor() }
    try await page.click(button: "Open")
    #expect(page.focused?.text == "Cancel")
    try await page.press(.escape)
    #expect(try page.find("output").text == "false 0")
    #expect(page.focused?.text == "Open")
    try await page.click(button: "Open")
    #expect(try page.find("output").text == "true 0")
    try await page.click(button: "Cancel")
    #expect(try page.find("output").text == "false 0")
    #expect(try page.find("dialog")["open"] == nil)
  }

  @Test func aDialogReopensIfItsBindingRefuses() async throws {
    let page = try await TestPage { dialog { "Stay" }.presented(.constant(true)) }
    try await page.press(.escape)
    #expect(page.text == "Stay")
  }

  @Test func clientActionsOutlastPatches() async throws {
    let page = try await TestPage { Menu() }
    try await page.click(button: "Menu")
    #expect(page.patches == [])
    #expect(page.focused?["aria-expanded"] == "true")
    try await page.click(button: "Add")
    #expect(try page.find("#menu").classes == ["n1", "a", "b"])
    #expect(try page.find("#menu").text == "Items")
    #expect(page.clipboard == "50%: yes!")
    try await page.press(.tab, in: .text("Menu"))
    #expect(try page.find("#menu").text == "Items")
    try await page.press(.escape)
    #expect(try page.find("#menu").text == "")
  }

  @Test func aClientActionCanListenOnTheWindow() async throws {
    let page = try await TestPage { p { "Tip" }.on(.keyDown(.escape).onWindow(), .toggle()) }
    try await page.press(.escape)
    #expect(page.text == "")
  }

  @Test func clientActionsCannotSetCode() async throws {
    let page = try await TestPage {
      a { "Go" }.on(.click, .setAttribute("HREF", to: " javascript:run()"))
    }
    try await page.click("a")
    #expect(try page.find("a")["HREF"] == "about:blank#blocked")

    var diagnostics: [Diagnostic] = []
    let html = try p { "Go" }.on(.click, .setAttribute("onclick", to: "run()"))
      .renderHTML(diagnose: { diagnostics.append($0) })
    #expect(!html.contains("run()"))
    #expect(diagnostics.map(\.kind) == [.refusedName("onclick")])
  }

  @Test(arguments: ["answer", "silence", "close"])
  func onDisappearWaitsForAnExit(ending: String) async throws {
    let page = try await TestPage { Toast(journal: journal) }
    page.link.hold(.frames)
    try await page.click(button: "Hide")
    #expect(journal.take() == ["plain"])
    switch ending {
    case "answer": try await page.releaseLink(.frames)
    case "silence": try await page.advanceClock(by: .seconds(10))
    default: try await page.close()
    }
    #expect(journal.take() == ["fading"])
  }

  @Test func aResyncEndsExits() async throws {
    let page = try await TestPage {
      Toast(journal: journal)
      Tally()
    }
    page.link.hold(.frames)
    try await page.click(button: "Hide")
    page.link.dropHeldFrames()
    try await page.releaseLink(.frames)
    #expect(journal.take() == ["plain"])
    try await page.click(button: "Add")
    #expect(journal.take() == ["fading"])
  }

  @Test func aVisitReplays() async throws {
    let page = try await TestPage { Editor() }
    for name in ["Edit", "Copy", "Open", "Cancel", "Edit", "Open"] {
      try await page.click(button: name)
    }
    let folder = ScratchFolder()
    let replayed = try await TestPage.replay(folder.save(page.log.bytes)) { Editor() }
    #expect(replayed.html == page.html)
    #expect(replayed.clipboard == "draft")
  }
}
