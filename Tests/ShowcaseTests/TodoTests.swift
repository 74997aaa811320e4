import Testing
import WeftTesting

@testable import Showcase

@Suite struct TodoTests {
  let page: TestPage

  var titles: [String] {
    get throws { try page.findAll(".todo-list label").map(\.text) }
  }

  init() async throws {
    page = try await TestPage(Showcase(), at: "/todos")
    for title in ["spin", "dye", "weave"] {
      try await page.type(title, into: .label("New todo"))
      try await page.press(.enter, in: .label("New todo"))
    }
  }

  @Test func addingAppendsAndEmptiesTheField() throws {
    #expect(try titles == ["spin", "dye", "weave"])
    #expect(try page.find(.label("New todo")).value == "")
  }

  @Test func filtersShowTheirTodos() async throws {
    try await page.check(.role("checkbox", name: "dye"))
    #expect(try page.find(".todo-count").text == "2 items left")

    try await page.click(.role("link", name: "Active"))
    #expect(try titles == ["spin", "weave"])
    try await page.click(.role("link", name: "Completed"))
    #expect(try titles == ["dye"])
    #expect(page.url == "/todos/completed")
    try await page.goBack()
    #expect(try titles == ["spin", "weave"])
  }

  @Test func clearsAllThatAreMarked() async throws {
    try await page.check(.label("Mark all as complete"))
    try await page.click(button: "Clear completed")
    #expect(try page.findAll(".main, .footer").isEmpty)
  }

  @Test(arguments: [(KeyboardKey.enter, "bleach"), (.escape, "dye")])
  func aKeyEndsAnEdit(_ key: KeyboardKey, leaving title: String) async throws {
    try await page.doubleClick(.text("dye"))
    try await page.type(" bleach ", into: .label("Edit todo"))
    try await page.press(key, in: .label("Edit todo"))
    #expect(try titles == ["spin", title, "weave"])
  }

  @Test func anImpatientSecondClickDeletesNothingElse() async throws {
    page.link.hold(.frames)
    try await page.click(button: "Delete spin")
    try await page.click(button: "Delete spin")
    try await page.releaseLink()
    #expect(try titles == ["dye", "weave"])
  }
}
