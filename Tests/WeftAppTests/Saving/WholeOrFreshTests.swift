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
