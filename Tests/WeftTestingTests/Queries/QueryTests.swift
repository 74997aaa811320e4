import Testing
import WeftTesting

@testable import TestSupport

private struct Sample: View {
  var body: some View {
    h1(.id("title")) { "Wool  and\nlinen" }
    ul(.id("list")) {
      li(.id("a"), .class("row first"), .data("kind", "soft wool")) { b(.id("bold")) { "Milk" } }
      li(.id("b"), .class("row")) {
        "Eggs"
        button(.id("drop"), .aria("label", "Drop")) { "x" }
      }
      li(.id("c"), .role("option")) { a(.id("link"), .href("/tea")) { "Tea" } }
    }
    label(.for("name")) { "Name" }
    input(.id("name"))
    label {
      "Size"
      HTML.select(.id("size")) { option(.id("small")) { "S" } }
    }
    input(.id("search"), .type(.search), .placeholder("Find"), .disabled())
    input(.id("box"), .type(.checkbox), .checked(), .aria("labelledby", "title"))
    button(.id("ghost"), .hidden()) { "Ghost" }
  }
}

@Suite(.hidesExpectedFailures) struct QueryTests {
  private static let cases: [(TestQuery, String)] = [
    ("LI", "a b c"), ("#b", "b"), (".row.first", "a"), ("ul *", "a bold b drop c link"),
    ("ul b", "bold"), ("ul > b", ""), ("ul>li", "a b c"), ("#a + li", "b"), ("#a ~ li", "b c"),
    ("#c , h1", "title c"), ("[href]", "link"), ("[type=search]", "search"),
    ("[data-kind='soft wool']", "a"), ("[href^=\"/t\"]", "link"), ("[href$=ea]", "link"),
    ("[data-kind*=t]", "a"), ("[data-kind~=wool]", "a"), ("[data-kind~=woo]", ""),
    ("li:first-child", "a"), ("li:last-child", "c"), ("li:nth-child(2)", "b"),
    (":checked", "small box"), (":disabled", "search"), ("li:not(.first, #c)", "b"),
    ("li:has(button)", "b"), (.css("li", containing: "gg"), "b"),
    (.text("Milk"), "bold"), (.text("Mil"), ""), (.text(" Wool and linen"), "title"),
    (.label("Name"), "name"), (.label("Size"), "size"), (.label("Find"), "search"),
    (.label("Drop"), "drop"), (.label("Wool and linen"), "box"),
    (.role("button"), "drop"), (.role("button", name: "Drop"), "drop"),
    (.role("listitem"), "a b"), (.role("link", name: "Tea"), "link"), (.role("heading"), "title"),
    (.role("textbox", name: "Name"), "name"), (.role("combobox"), "size"),
    (.role("button").within("#a"), ""), (.role("button").within("ul, li"), "drop"),
  ]

  @Test(arguments: cases) func finds(_ query: TestQuery, ids: String) async throws {
    let page = try await TestPage { Sample() }
    #expect(try page.findAll(query).map { $0["id"] ?? "?" }.joined(separator: " ") == ids)
  }

  @Test func anElementTellsItsContent() async throws {
    let page = try await TestPage { Sample() }
    let row = try page.find("#a")
    #expect(row.text == "Milk")
    #expect(row.html == #"<b id="bold">Milk</b>"#)
    #expect(row.classes == ["row", "first"])
    #expect(row["title"] == nil)
    #expect(try row.find("b").description == #"<b id="bold">Milk</b>"#)
    #expect(page.text == "Wool and linen Milk Eggs x Tea Name Size S")
  }

  @Test(arguments: ["", "li >", "li[", "[a='b]", "li:hover", "li:nth-child(2n)", "a,", "a)", "#"])
  func refusesABadSelector(_ selector: String) async throws {
    let page = try await TestPage { Sample() }
    let message = await failure {
      _ = try page.findAll(.css(selector))
    }
    #expect(message.hasPrefix("The selector \(selector.debugDescription) is not understood at"))
  }

  @Test func queriesSeeWhatAVisitorPerceives() async throws {
    let page = try await TestPage {
      div(.hidden()) { p { "Error" } }
      button {
        span(.aria("hidden", true)) { "×" }
        img(.alt("Close"))
      }
      select { ForEach(0..<2) { row in option { "o\(row)" } } }
    }
    #expect(try page.findAll(.text("Error")).isEmpty && page.find("p").text == "")
    #expect(try page.findAll(.role("button", name: "Close")).count == 1)
    #expect(try page.find("option:checked").text == "o0")
    #expect(try page.findAll(":has(> img)").count == 1)
  }
}
