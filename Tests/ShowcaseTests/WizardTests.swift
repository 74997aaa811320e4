import Testing
import WeftTesting

@testable import Showcase

@Suite struct WizardTests {
  @Test func theStayIsPricedAsItIsEdited() async throws {
    let step = try await TestLogic(StayStep())
    #expect(step.rendering.price == 160)
    let stay = Stay(cabin: .lake, nights: 3, hasBreakfast: true)
    try await step.act { $0.stay.wrappedValue = stay }
    #expect(step.rendering.price == 396)
    try await step.act { $0.next() }
    #expect(step.outputs == [.chose(stay)])
  }

  @Test func reservingTakesThreeTurns() async throws {
    let step = try await TestLogic(ReserveStep())
    try await step.advanceClock(by: .milliseconds(1600))
    #expect(step.rendering.activity == "Stacking firewood")
    #expect(step.outputs.isEmpty)
    try await step.advanceClock(by: .milliseconds(800))
    #expect(step.outputs == [.reserved])
  }

  @Test func cancellingEndsTheReservation() async throws {
    let flow = try await TestLogic(BookingFlow())
    for expected: BookingFlow.Step in [.stay, .review, .reserving, .review] {
      try await flow.act { rendering in
        switch rendering.screen {
        case .guest(let step): step.next()
        case .stay(let step): step.next()
        case .review(let step): step.confirm()
        case .reserving(let step): step.cancel()
        case .done: break
        }
      }
      #expect(flow.rendering.step == expected)
    }
    try await flow.advanceClock(by: .seconds(10))
    #expect(flow.rendering.step == .review)
  }

  @Test func thePageChecksKeepsBooksAndStartsAfresh() async throws {
    let page = try await TestPage { Wizard() }
    #expect(page.focused == nil)
    try await page.click(button: "Continue")
    #expect(try page.findAll("[aria-invalid=true]").count == 2)
    try await page.type("Ada", into: .label("Name"))
    try await page.type("ada@example.com", into: .label("E-mail"))
    try await page.click(button: "Continue")
    #expect(page.focused?.text == "Choose your cabin")

    try await page.type("5", into: .label("Nights"))
    try await page.click(button: "Back")
    #expect(try page.find(.label("Name")).value == "Ada")
    try await page.click(button: "Continue")
    #expect(try page.find(.label("Nights")).value == "5")
    try await page.click(button: "Continue")
    #expect(page.text.contains("ada@example.com") && page.text.contains("€400"))

    try await page.click(button: "Book")
    try await page.advanceClock(by: .seconds(3))
    #expect(page.focused?.text == "You are booked")
    try await page.click(button: "Book another")
    #expect(page.focused?.text == "Who is coming?")
    #expect(try page.find(.label("Name")).value == "")
  }
}
