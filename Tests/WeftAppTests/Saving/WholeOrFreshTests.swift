import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

/// No conformance makes this saveable.
private struct Opaque: Equatable {
  var number = 0
}

@Observable private final class Names<Element> {
  var all: [Element] = []
}

@Observable private final class Order {
  let key = UUID().uuidString
  var lines = Names<String>()
}

@Observable private final class Tab: Codable {
  enum CodingKeys: String, CodingKey { case _total = "total" }

  var total = 0
}

private struct Chooser<Element>: View {
  let load: () -> [Element]
  @State var model = Names<Element>()
  @State var selected: Int?
  @Environment(\.clock) var clock

  var body: some View {
    button { "Choose" }.on(.click) { selected = 1 }
    p { selected.map { "\(model.all[$0])" } ?? "nobody" }.task {
      try await clock.sleep(for: .seconds(1))
      model.all = load()
    }
  }
}

private struct Till: View {
  enum Currency { case euro, yen }

  @State var amount = 0
  @State var currency = Currency.euro
  @State var accepted: [Currency: Bool] = [:]

  var body: some View {
    button { "\(amount) \(currency) \(accepted.values.map { $0 })" }.on(.click) {
      amount = 5000
      currency = .yen
      accepted[.yen] = true
    }
  }
}

private struct Holder<Content: View>: View {
  @State var count = 0
  @State var opaque = Opaque()
  @ViewBuilder let content: Content

  var body: some View {
    button(.id("count")) { "\(count)" }.on(.click) { count += 1 }
    button(.id("spoil")) { "\(opaque.number)" }.on(.click) { opaque.number += 1 }
    content
  }
}

private struct People: View {
  struct Person: Identifiable {
    let id: Int
    let name: String
    var length: Int { name.count }
  }

  @State var order = [ColumnSort(\Person.id)]
  let people = [
    Person(id: 1, name: "Grace"), Person(id: 2, name: "Ada"), Person(id: 3, name: "Hedy"),
  ]

  var body: some View {
    Table(people.sorted(using: order), sortOrder: $order) {
      TableColumn("Name", value: \.name)
      TableColumn("Length", value: \.length) { Text("\($0.length)") }
    }
  }
}

@Suite struct WholeOrFreshTests {
  @Test func anObservableModelComesBackWithTheIndexIntoIt() async throws {
    let page = try await TestPage { Chooser { ["Ada", "Grace"] } }
    try await page.advanceClock(by: .seconds(1))
    try await page.click(button: "Choose")
    try await page.restart()
    #expect(try page.find("p").text == "Grace")
    #expect(page.savingProblems.isEmpty && !page.wasToldOfLoss)
  }

  @Test func anIndexDoesNotComeBackWithoutItsModel() async throws {
    let page = try await TestPage { Chooser { [Opaque(), Opaque()] } }
    try await page.advanceClock(by: .seconds(1))
    try await page.click(button: "Choose")
    let warning = try #require(page.savingProblems.first).description
    #expect(
      warning.hasPrefix("Chooser.model.all has changed") && warning.contains("Opaque Codable"))
    try await page.restart()
    #expect(try page.find("p").text == "nobody" && page.wasToldOfLoss)

    try await page.advanceClock(by: .seconds(1))
    try await page.click(button: "Choose")
    #expect(try page.find("p").text == "Opaque(number: 0)")
  }

  @Test func aPlainEnumIsSavedByName() async throws {
    let page = try await TestPage { Till() }
    try await page.click("button")
    try await page.restart()
    #expect(page.text == "5000 yen [true]")
    #expect(page.savingProblems.isEmpty)
  }

  @Test(arguments: ["Name", "Length"]) func aTablesOrderIsSaved(column: String) async throws {
    let page = try await TestPage { People() }
    let unsorted = page.text
    try await page.click(button: column)
    let sorted = page.text
    try await page.restart()
    #expect(page.text == sorted && sorted != unsorted)
    #expect(page.savingProblems.isEmpty)
  }

  @Test func unsaveableStateCountsOnlyOnceItHasChanged() async throws {
    let page = try await TestPage {
      Holder { div(.id("inner")) { Tally() } }
      div(.id("beside")) { Tally() }
    }
    for target in ["button#count", "#inner button", "#beside button"] {
      try await page.click(TestQuery(stringLiteral: target))
    }
    try await page.restart()
    #expect(page.text == "1 0 1 Add 1 Add" && page.savingProblems.isEmpty)

    try await page.click("#spoil")
    #expect(page.savingProblems.map { $0.description.hasPrefix("Holder.opaque") } == [true])
    try await page.restart()
    #expect(page.text == "0 0 0 Add 1 Add" && page.wasToldOfLoss)

    try await page.click("#inner button")
    try await page.restart()
    #expect(page.text == "0 0 1 Add 1 Add" && !page.wasToldOfLoss)
  }

  @Test func anUploadIsLostAloneAndTheVisitorIsToldOnce() async throws {
    struct Letter: View {
      @State var text = ""
      @Uploads var files

      var body: some View {
        input(.id("text")).bind($text)
        input(.id("file")).upload(to: $files)
        p { "\(text) \(files.count)" }
      }
    }
    let page = try await TestPage { Letter() }
    try await page.type("Dear", into: "#text")
    try await page.upload(TestFile(name: "a.txt", text: "a"), to: "#file")
    for isFirst in [true, false] {
      try await page.restart()
      #expect(page.text == "Dear 0" && page.wasToldOfLoss == isFirst && page.savingProblems.isEmpty)
    }
  }

  /// Returns the page after some clicks and a restart. The view is made anew in each process.
  private func restarted(_ buttons: String..., view: @escaping @Sendable () -> some View)
    async throws -> TestPage
  {
    let page = try await TestPage(Release(view), at: "/")
    for button in buttons { try await page.click(button: button) }
    try await page.restart()
    return page
  }

  @Test func anObjectInAnObjectComesBackAndSoDoesAnIDInAString() async throws {
    struct Shop: View {
      @State var order = Order()

      var body: some View {
        button { "Add" }.on(.click) { order.lines.all.append(order.key) }
        p { "\(order.lines.all.map { $0 == order.key })" }
      }
    }
    let page = try await restarted("Add") { Shop() }
    #expect(page.text == "Add [true]" && page.savingProblems.isEmpty)
  }

  @Test func aChangeToAnObjectInAListIsShownAndCannotGoMissing() async throws {
    struct Shelf: View {
      @State var count = 0
      @State var boxes: [Names<Int>?] = [nil, Names()]

      var body: some View {
        button { "Count" }.on(.click) { count += 1 }
        button { "Fill" }.on(.click) { boxes[1]?.all.append(1) }
        p { "\(count) \(boxes[1]?.all ?? [])" }
      }
    }
    let page = try await TestPage(Release { Shelf() }, at: "/")
    try await page.click(button: "Count")
    try await page.click(button: "Fill")
    #expect(try page.find("p").text == "1 [1]")
    try await page.restart()
    #expect(try page.find("p").text == "0 []" && page.wasToldOfLoss)
  }

  @Test func aBlankFirstValueStaysWhenItsPropHasMovedOn() async throws {
    struct Copy: View {
      @State var number: Int
      var body: some View { p { "\(number)" } }
    }
    struct Original: View {
      @State var number = 0

      var body: some View {
        Copy(number: number)
        button { "Set" }.on(.click) { number = 5 }
      }
    }
    #expect(try await restarted("Set") { Original() }.find("p").text == "0")
  }

  @Test func oneObjectNeverComesBackAsTwo() async throws {
    struct Detail: View {
      @State var tab: Tab
      var body: some View { button { "Raise" }.on(.click) { tab.total += 1 } }
    }
    struct Bar: View {
      @State var tabs = [Tab(), Tab()]
      @State var chosen: Tab?

      var body: some View {
        Detail(tab: tabs[0])
        button { "Choose" }.on(.click) { chosen = tabs[1] }
        p { "\(tabs.map(\.total)) \(chosen != nil)" }
      }
    }
    let page = try await restarted("Raise") { Bar() }
    try await page.click(button: "Raise")
    #expect(try page.find("p").text == "[2, 0] false" && !page.wasToldOfLoss)
    try await page.click(button: "Choose")
    #expect(page.savingProblems.map { $0.description.hasPrefix("Bar.chosen") } == [true])
    try await page.restart()
    #expect(try page.find("p").text == "[0, 0] false" && page.wasToldOfLoss)
  }

  @Test func aCountThatOthersHaveBuiltOnIsNotLeftHalfDone() async throws {
    struct Jobs: View {
      @State var running = 0
      @Environment(\.clock) var clock

      var body: some View {
        ForEach([1, 9], id: \.self) { seconds in
          button { "\(seconds)" }.on(.click) {
            running += 1
            defer { running -= 1 }
            try await clock.sleep(for: .seconds(seconds))
          }
        }
        p { "\(running)" }
      }
    }
    let page = try await TestPage { Jobs() }
    try await page.click(button: "1")
    try await page.click(button: "9")
    try await page.advanceClock(by: .seconds(2))
    #expect(page.savingProblems.isEmpty)
    try await page.restart()
    #expect(try page.find("p").text == "0" && page.wasToldOfLoss)
  }

  @Test func nobodyIsToldIfOnlyATaskHadChangedTheView() async throws {
    let page = try await TestPage {
      Chooser { [Opaque()] }
      Tally()
    }
    try await page.advanceClock(by: .seconds(1))
    try await page.click(button: "Add")
    try await page.restart()
    #expect(page.text == "Choose nobody 1 Add" && !page.wasToldOfLoss)
  }
}
