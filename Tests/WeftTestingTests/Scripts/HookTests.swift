import Foundation
import Testing
import WeftTesting

@testable import TestSupport

private struct Pick: Codable, Equatable {
  var index: Int
  var date: Date?
}

private struct Canvas: View, Equatable {
  let values: [Double]
  let channel: HookSender<String>

  var body: some View { canvas().hook("/chart.js", props: values, channel: channel) }
}

private struct Panel: View {
  @HookChannel<String> var chart
  @State var values = [1.0]
  @State var isShown = true
  @State var clicks = 0

  var body: some View {
    if isShown { Canvas(values: values, channel: chart) }
    button { "Grow" }.on(.click) { values.append(2) }
    button { "Spoil" }.on(.click) { values.append(.nan) }
    button { "Count" }.on(.click) { clicks += 1 }
    button { "Toggle" }.on(.click) {
      try chart.send("before")
      isShown.toggle()
      try chart.send("after")
    }
    output { "\(clicks)" }
  }
}

private struct Picker: View {
  @HookChannel<Pick> var chart
  @State var picked = 0

  var body: some View {
    div { "\(picked)" }.hook("/chart.js", channel: chart)
      .on(.hookMessage(Pick.self)) { pick in
        await Task.yield()
        picked = pick.index
        try chart.send(pick)
      }
  }
}

@Suite(.hidesExpectedFailures) struct HookTests {
  @Test func propsArePatchedOnlyWhenTheyChange() async throws {
    let page = try await TestPage { Panel() }
    try await page.click(button: "Count")
    #expect(page.patches == [.setText("1", in: "output")])
    try await page.click(button: "Grow")
    #expect(try page.find("canvas").hookProps(as: [Double].self) == [1, 2])
  }

  @Test func messagesFollowThePatchesOfTheirChange() async throws {
    let page = try await TestPage { Panel() }
    try await page.click(button: "Toggle")
    #expect(page.patches.count == 1)
    try await page.click(button: "Toggle")
    #expect(try page.hookMessages(to: "canvas", as: String.self) == ["before", "after"])
  }

  @Test func messagesGoBothWaysAndReplay() async throws {
    let page = try await TestPage { Picker() }
    let pick = Pick(index: 3, date: Date(timeIntervalSince1970: 1.5))
    try await page.send(hookMessage: pick, from: "div")
    #expect(page.text == "3")
    #expect(try page.hookMessages(to: "div", as: Pick.self) == [pick])

    let folder = ScratchFolder()
    let replayed = try await TestPage.replay(folder.save(page.log.bytes)) { Picker() }
    #expect(try replayed.hookMessages(to: "div", as: Pick.self) == [pick])
  }

  @Test func aMismatchNamesTheTypeAndThePlace() async throws {
    let page = try await TestPage { Picker() }
    page.allowsErrors = true
    try await page.send(hookMessage: ["index": "three"], from: "div")
    try await page.send(hookMessage: ["other": 1], from: "div")
    #expect(
      page.errors.map { "\($0)" } == [
        #"A script's value does not decode as Pick: expected Int at "index"."#,
        #"A script's value does not decode as Pick: nothing is at "index"."#,
      ])
    try await page.send(hookMessage: Pick(index: 1), from: "div")
    #expect(page.text == "1")
  }

  @Test(arguments: [
    "", "{", #"{"\ud800":1}"#, #"{"a":1e999}"#, #"{"a":1.5}"#, "{\"\u{1}\":1}", #"{"a":-}"#,
    #"{"a":99999999999999999999}"#, String(repeating: "[", count: 100_000),
  ])
  func damagedJSONIsAnError(json: String) {
    #expect(throws: (any Error).self) { try ScriptJSON.decode([String: Int].self, from: json) }
  }

  @Test func propsWithNoJSONFormAreAnError() async throws {
    let page = try await TestPage { Panel() }
    let message = await failure {
      try await page.click(button: "Spoil")
    }
    #expect(message.contains("Array<Double> has no JSON form"))
  }

  @Test func messagesForAStalledBrowserAreBounded() async throws {
    struct Feed: View {
      @Environment(\.clock) var clock
      @HookChannel<String> var feed

      var body: some View {
        div().hook("/feed.js", channel: feed).task {
          while true {
            try await clock.sleep(for: .seconds(1))
            try feed.send(String(repeating: "x", count: 50_000))
          }
        }
      }
    }
    let page = try await TestPage { Feed() }
    page.allowsErrors = true
    try await page.advanceClock(by: .seconds(100))
    #expect(try page.hookMessages(to: "div", as: String.self).count == 100)
    #expect(page.errors.isEmpty)
    page.link.hold(.frames)
    try await page.advanceClock(by: .seconds(200))
    #expect(page.errors.map { "\($0)".contains("more than 4 MiB") } == [true])
  }

  @Test func ownedContentIsRenderedOnceAndItsElementStaysLive() async throws {
    struct Map: View {
      @State var count = 0

      var body: some View {
        div(.id("map"), .data("count", "\(count)")) { b { "<\(count)>" } }
          .on(.click) { count += 1 }.clientOwned().key(count / 2)
      }
    }
    let page = try await TestPage { Map() }
    try await page.click("#map")
    #expect(page.patches == [.setAttribute("data-count", to: "1", on: "div#map")])
    #expect(page.html.contains("<b>&lt;0&gt;</b>"))
    try await page.click("#map")
    #expect(page.html.contains("<b>&lt;2&gt;</b>"))
  }

  @Test func propertiesKeepTheirCaseAndBlockScriptAddresses() async throws {
    let page = try await TestPage {
      element("x-list").property("selectedItems", ["a"]).property("selecteditems", 2)
        .property("data", [1]).property("href", " javascript:alert(1)")
    }
    let list = try page.find("x-list")
    #expect(try list.property("selectedItems", as: [String].self) == ["a"])
    #expect(try list.property("selecteditems", as: Int.self) == 2)
    #expect(try list.property("data", as: [Int].self) == [1])
    #expect(try list.property("href", as: String.self) == "about:blank#blocked")
  }

  @Test(arguments: [
    ("x-y", "innerHTML"), ("x-y", "outerHTML"), ("x-y", "onclick"), ("x-y", "__proto__"),
    ("x-y", "inner-h-t-m-l"), ("x-y", "a b"), ("x-y", ""), ("iframe", "srcdoc"), ("a", "href"),
    ("a", "protocol"), ("button", "formAction"), ("script", "text"), ("script", "type"),
  ])
  func aPropertyThatCouldRunCodeIsRefused(tag: String, name: String) throws {
    var diagnostics: [Diagnostic] = []
    let html = try element(tag).property(name, "x").renderHTML(diagnose: { diagnostics.append($0) })
    #expect(html == "<\(tag)></\(tag)>")
    #expect(diagnostics.map(\.kind) == [.refusedName(name)])
  }
}
