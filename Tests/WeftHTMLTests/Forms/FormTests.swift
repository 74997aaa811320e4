import Testing
import WeftTesting

private struct Order: Equatable {
  struct Line: Equatable, Identifiable {
    let id: Int
    var count: Int?
  }

  var name = "Ann"
  var echo = "Ann"
  var lines: [Line] = []
  var agrees = true
}

private final class Desk {
  var saved: [Order] = []
  var lookups: [String] = []
}

private struct OrderForm: View {
  let desk: Desk
  @State var order = Order()
  @Environment(\.clock) var clock

  var body: some View {
    form {
      input(.id("name"), .aria("describedby", "hint"))
        .bind($order.name.validated(.required, .length(2...8), .check("Taken.", isFree)))
      input(.id("echo")).bind($order.echo.validated(.check("Differs.") { $0 == order.name }))
      ForEach($order.lines) { $line in
        input(.id("count\(line.id)")).bind($line.count.validated(.required.message("How many?")))
      }
      label { input(.id("agrees")).bind($order.agrees.validated(.required)) }
        .followedByFieldMessage()
      input(.disabled()).bind(Binding.constant("").validated(.required))
      button(.type(.button)) { "Add" }.on(.click) {
        order.lines.append(.init(id: order.lines.count))
      }
      button(.type(.button)) { "Drop" }.on(.click) { order.lines = [] }
      button(.type(.reset)) { "Reset" }
      button { "Save" }
    }
    .bind($order) { submitted in
      try await clock.sleep(for: .seconds(10))
      if submitted.lines.first?.count == 13 {
        throw FormError([
          FormError("Unlucky.", on: $order.lines[id: 0]?.count), FormError("Nothing was ordered."),
        ])
      }
      desk.saved.append(submitted)
    }
  }

  func isFree(_ name: String) async throws -> Bool {
    try await clock.sleep(for: .seconds(1))
    desk.lookups.append(name)
    return name != "root"
  }
}

@Suite struct FormTests {
  private let desk = Desk()

  private func open() async throws -> TestPage {
    try await TestPage { OrderForm(desk: desk) }
  }

  private func save(_ page: TestPage) async throws {
    try await page.click(button: "Save")
    try await page.advanceClock(by: .seconds(20))
  }

  @Test func aMessageWaitsUntilTheFieldIsLeft() async throws {
    let page = try await open()
    try await page.type("A", into: "#name")
    #expect(try page.messages == [])
    try await page.blur()
    let (field, message) = try (page.find("#name"), page.find("#name + .weft-message"))
    #expect(message.text == "Use at least 2 characters.")
    #expect(field["aria-invalid"] == "true" && field["aria-required"] == "true")
    #expect(field["aria-describedby"] == "\(try #require(message["id"])) hint")

    try await page.type("Al", into: "#name")
    #expect(try page.messages == [])
    #expect(field["aria-invalid"] == nil && field["aria-describedby"] == "hint")
  }

  @Test func aFieldThatTheSubmitEmptiedCanBeLeftInPeace() async throws {
    struct Entry: View {
      @State var name = ""
      @Environment(\.clock) var clock

      var body: some View {
        form { input().bind($name.validated(.required)) }.bind($name) { _ in
          name = ""
          try await clock.sleep(for: .seconds(1))
        }
      }
    }
    let page = try await TestPage { Entry() }
    try await page.type("Milk", into: "input")
    try await page.press(.enter, in: "input")
    try await page.advanceClock(by: .seconds(1))
    try await page.blur()
    #expect(page.text.isEmpty)

    try await page.type("Eggs", into: "input")
    try await page.press(.enter, in: "input")
    for text in ["T", ""] { try await page.type(text, into: "input") }
    try await page.advanceClock(by: .seconds(1))
    try await page.blur()
    #expect(page.text == "This is required.")
  }

  @Test func submittingShowsEveryMessageAndFocusesTheFirst() async throws {
    let page = try await open()
    try await page.click(button: "Add")
    try await page.type("Bo", into: "#name")
    try await save(page)
    #expect(try page.messages == ["Differs.", "How many?"])
    #expect(page.focused?["id"] == "echo")
    #expect(desk.saved == [])

    // The rule follows the other field, and a row's rules go with the row.
    try await page.type("Ann", into: "#name")
    try await page.click(button: "Drop")
    #expect(try page.messages == [])
    try await save(page)
    #expect(desk.saved == [Order()])
  }

  @Test func textThatDoesNotParseKeepsTheFormFromBeingSubmitted() async throws {
    let page = try await open()
    try await page.click(button: "Add")
    try await page.type("3", into: "#count0")
    try await page.type("3x", into: "#count0")
    try await save(page)
    #expect(try page.messages == ["Enter a number."])
    #expect(desk.saved == [])
  }

  @Test func anAsyncRuleJudgesOnlyTheLastEdit() async throws {
    let page = try await open()
    for name in ["r", "roo", "root"] { try await page.type(name, into: "#name") }
    try await page.blur()
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.messages == ["Taken."])
    #expect(desk.lookups == ["root"])
    try await page.type("roots", into: "#name")
    #expect(try page.messages == [])
  }

  @Test func submittingWaitsForAsyncRulesAndChecksWhatWasTypedMeanwhile() async throws {
    let page = try await open()
    try await page.click(button: "Save")
    for field: TestQuery in ["#name", "#echo"] { try await page.type("root", into: field) }
    try await page.advanceClock(by: .seconds(20))
    #expect(try page.messages == ["Taken."])
    #expect(desk.saved == [])
  }

  @Test func theHandlerRaisesMessagesThatLastUntilTheValueChanges() async throws {
    let page = try await open()
    try await page.click(button: "Add")
    try await page.type("13", into: "#count0")
    try await save(page)
    #expect(try page.find("#count0 + .weft-message").text == "Unlucky.")
    #expect(try page.find("form > :last-child").text == "Nothing was ordered.")
    #expect(page.focused?["id"] == "count0")
    try await page.type("14", into: "#count0")
    #expect(try page.messages == ["Nothing was ordered."])
    try await save(page)
    #expect(try page.messages == [])
  }

  @Test func aSubmitIsPendingAndRunsOnce() async throws {
    let page = try await open()
    for _ in 1...2 { try await page.click(button: "Save") }
    #expect(try page.find("form").isPending)
    try await page.advanceClock(by: .seconds(30))
    #expect(try !page.find("form").isPending)
    #expect(desk.saved.count == 1)
  }

  @Test func aResetGoesBackToWhatWasLastSaved() async throws {
    let page = try await open()
    for field: TestQuery in ["#name", "#echo"] { try await page.type("Bo", into: field) }
    #expect(try page.find("form")["data-weft-changed"] == "")
    try await save(page)
    #expect(try page.find("form")["data-weft-changed"] == nil)

    try await page.click(button: "Add")
    _ = try await page.type("", into: "#name")
    try await page.click(button: "Reset")
    #expect(try page.findAll("[type=text]:not(:disabled)").map(\.value) == ["Bo", "Bo"])
    #expect(try page.messages == [])
  }

  @Test func anEditDuringTheHandlerIsStillUnsaved() async throws {
    let page = try await open()
    try await page.click(button: "Save")
    try await page.advanceClock(by: .seconds(5))
    try await page.type("Cy", into: "#name")
    try await page.advanceClock(by: .seconds(20))
    #expect(desk.saved == [Order()])
    #expect(try page.find("form")["data-weft-changed"] == "")
  }

  @Test func aMessageCanFollowTheLabelAroundItsField() async throws {
    let page = try await open()
    try await page.check("#agrees", false)
    let message = try page.find("label + .weft-message")
    #expect(try page.find("#agrees")["aria-describedby"] == message["id"])
    try await page.check("#agrees")
    #expect(try page.messages == [])
  }

  @Test func aMessageFromTheHandlerIsNotShownOnALaterValue() async throws {
    let page = try await open()
    try await page.click(button: "Add")
    try await page.type("13", into: "#count0")
    try await page.click(button: "Save")
    try await page.advanceClock(by: .seconds(5))
    try await page.type("130", into: "#count0")
    try await page.advanceClock(by: .seconds(20))
    #expect(try page.messages == ["Nothing was ordered."])
  }

  @Test func builtInMessagesCanBeReplaced() async throws {
    let german = FieldMessages { problem in
      switch problem {
      case .tooShort(let least): "Mindestens \(least) Zeichen."
      default: nil
      }
    }
    let page = try await TestPage {
      $0.fieldMessages = german
    } content: {
      OrderForm(desk: desk)
    }
    #expect(try await page.enter("A", into: "#name") == "Mindestens 2 Zeichen.")
    #expect(try await page.enter("", into: "#name") == "This is required.")
  }

  @Test(arguments: [
    (" ann@example.org ", true), ("a+b@c.d.example", true), ("", true), ("ann", false),
    ("ann@example", false), ("@example.org", false), ("a@b@c.org", false), ("a b@c.org", false),
    ("ann@example..org", false),
  ])
  func theEmailRule(text: String, passes: Bool) async throws {
    let page = try await TestPage { OneField(value: "") { input().bind($0.validated(.email)) } }
    _ = try await page.enter(text)
    #expect(try page.messages.isEmpty == passes)
  }
}
