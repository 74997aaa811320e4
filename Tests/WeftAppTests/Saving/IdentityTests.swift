import Foundation
import Testing
import WeftTesting

private struct NamedCount: View {
  let name: String
  @State var count = 0

  var body: some View { button(.id(name)) { "\(name) \(count)" }.on(.click) { count += 1 } }
}

/// Its controls get their ids in another order when they are all there from the start.
private struct Consents: View {
  @State var isOpen = false
  @State var erases = false
  @State var wantsNews = false
  @State(saved: false) var name = ""
  @State(saved: false) var size = 0

  var body: some View {
    Toggle("More", isOn: $isOpen)
    if isOpen {
      Toggle("Erase", isOn: $erases)
      TextField("Reason", text: .constant(""))
      Picker("Other", selection: .constant(0)) { ForEach(0..<2) { Text("\($0)") } }
        .pickerStyle(.radioGroup)
    }
    Toggle("News", isOn: $wantsNews)
    TextField("Name", text: $name)
    Picker("Size", selection: $size) { ForEach(0..<2) { Text("Size \($0)") } }
      .pickerStyle(.radioGroup)
    output { "\(erases) \(wantsNews) \(name) \(size)" }
  }
}

@Suite struct SavedIdentityTests {
  @Test func editsGoBackToTheControlsWithTheirLabels() async throws {
    let page = try await TestPage { Consents() }
    for label in ["More", "News", "Size 1"] { try await page.check(.label(label)) }
    try await page.type("Ada", into: .label("Name"))
    try await page.restart()
    #expect(try page.find("output").text == "false true Ada 1")
    #expect(!page.patches.contains(.notice("Your last action may not have been saved.")))
  }

  @Test func rowsWhoseKeysPrintAlikeKeepTheirOwnState() async throws {
    let dates = [100.1, 100.6].map(Date.init(timeIntervalSince1970:))
    let page = try await TestPage {
      ForEach(dates, id: \.self) { NamedCount(name: $0 == dates[0] ? "first" : "second") }
    }
    try await page.click("#first")
    try await page.restart()
    #expect(page.text == "first 1 second 0")
  }

  @Test func aKeyMayIgnoreAPropertyThatChanges() async throws {
    struct Item: Hashable, Codable {
      let name: String
      var edits = 0

      static func == (lhs: Self, rhs: Self) -> Bool { lhs.name == rhs.name }
      func hash(into hasher: inout Hasher) { hasher.combine(name) }
    }
    struct Items: View {
      @State var items = [Item(name: "a"), Item(name: "b")]

      var body: some View {
        ForEach(items, id: \.self) { NamedCount(name: $0.name) }
        button { "Edit" }.on(.click) { items[1].edits += 1 }
      }
    }
    let page = try await TestPage { Items() }
    try await page.click("#b")
    try await page.click(button: "Edit")
    try await page.restart()
    #expect(page.text == "a 0 b 1 Edit")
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
