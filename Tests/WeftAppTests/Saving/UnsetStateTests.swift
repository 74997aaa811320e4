import Foundation
import Testing

@testable import TestSupport
@testable import WeftTesting

@Observable private final class Ticket: Codable {
  enum CodingKeys: String, CodingKey {
    case _id = "id"
  }

  var id = UUID()
}

private struct Order: View {
  @State var id = UUID()
  @Coordinator var ticket = Ticket()
  @State var isOpen = false
  @State var note: String?
  @State var lines: [Int] = []
  @State var total = 0.0
  @State var size = Size(width: 0, height: 0)

  var body: some View { p { "\(id) \(ticket.id)" } }
}

private struct Orders: View {
  var checkpoints = false
  @State var hasSecond = false
  @Environment(\.clock) var clock
  @Environment(\.checkpoint) var checkpoint

  var body: some View {
    button { "Look" }.on(.click) {}
    Order()
    div { if hasSecond { Order() } }.task {
      try await clock.sleep(for: .seconds(1))
      if checkpoints { try await checkpoint() } else { hasSecond = true }
    }
  }
}

private final class Box: Codable {
  var count = 0
}

private struct Boxes: View {
  struct Crate: Codable { var box = Box() }

  @State var optional: Box? = Box()
  @State var list = [Box()]
  @State var crate = Crate()
  @State var late: Box?
  @Environment(\.clock) var clock

  var body: some View {
    button { "Fill" }.on(.click) { late = Box() }
    button { "Add" }.on(.click) { add() }
    p { "\([optional, list[0], crate.box, late].compactMap { $0?.count })" }.task {
      try await clock.sleep(for: .seconds(1))
      add()
    }
  }

  func add() {
    for box in [optional, list[0], crate.box, late] { box?.count += 1 }
  }
}

@Suite struct UnsetStateTests {
  let store = ProbedStore()

  private func open(_ view: some View) async throws -> TestPage {
    try await TestPage(environment: { $0.sessionStore = store }, content: { view })
  }

  @Test func initialValuesAreSavedFromTheFirstEventUnlessBlank() async throws {
    let page = try await open(Orders())
    try await page.passSavingTime()
    #expect(await store.names.allSatisfy { $0 == "tab" })

    try await page.click(button: "Look")
    try await page.passSavingTime()
    #expect(await store.cells.keys.sorted() == ["id", "ticket"])

    try await page.advanceClock(by: .seconds(1))
    let before = try page.findAll("p").map(\.text)
    try await page.restart()
    #expect(try page.findAll("p").map(\.text) == before)
    #expect(before.count == 2)
  }

  @Test func aCheckpointSavesInitialValuesWithoutAnEvent() async throws {
    let page = try await open(Orders(checkpoints: true))
    try await page.advanceClock(by: .seconds(1))
    #expect(await store.cells.keys.sorted() == ["id", "ticket"])
    let before = page.text
    try await page.restart()
    #expect(page.text == before)
  }

  @Test func objectsInsideValuesAreSavedAsTheyChange() async throws {
    let page = try await open(Boxes())
    try await page.advanceClock(by: .seconds(1))
    try await page.restart()
    #expect(try page.find("p").text == "[1, 1, 1]")

    try await page.click(button: "Fill")
    try await page.passSavingTime()
    for expected in ["[2, 2, 2, 1]", "[3, 3, 3, 2]"] {
      try await page.click(button: "Add")
      try await page.restart()
      #expect(try page.find("p").text == expected)
    }
  }
}
