import Testing
import WeftTesting

struct Ticker: View {
  @Environment(\.clock) var clock
  @Environment(\.isConnected) var isConnected
  @State var ticks = 0
  @State var clicks = 0
  @State var outages = 0

  var body: some View {
    output { "\(ticks) ticks, \(clicks) clicks, \(outages) outages" }
      .onChange(of: isConnected) { _, isConnected in if !isConnected { outages += 1 } }
      .task {
        while true {
          try await clock.sleep(for: .seconds(1))
          ticks += 1
        }
      }
    button { "Add" }.on(.click) { clicks += 1 }
  }
}

private struct Till: View {
  @State var price = 10
  @State var paid: [Int] = []

  var body: some View {
    output { "paid \(paid)" }
    Button("Raise") { price += 1 }
    Button("Pay") { paid.append(price) }.padding().requiringConnection(guarding: price)
    Form($price) {
      Button("Order", role: .submit)
    } onSubmit: {
      paid.append($0)
    }
    .requiringConnection(guarding: price)
  }
}

extension TestPage {
  fileprivate var notices: [String] {
    patches.compactMap { if case .notice(let text) = $0 { text } else { nil } }
  }
}

@Suite struct ReconnectTests {
  @Test func whatWasInFlightAndWhatWasDoneOfflineRunsOnce() async throws {
    let page = try await TestPage { Ticker() }
    page.link.hold(.frames)
    try await page.click(button: "Add")
    page.link.hold(.events)
    try await page.click(button: "Add")
    try await page.disconnect()
    try await page.click(button: "Add")
    #expect(try page.find("output").text == "0 ticks, 0 clicks, 0 outages")
    try await page.reconnect()
    #expect(try page.find("output").text == "0 ticks, 3 clicks, 1 outages")
    #expect(page.notices == [])
  }

  @Test func aParkedTabKeepsItsTasksAndGetsOneFrame() async throws {
    let page = try await TestPage { Ticker() }
    try await page.disconnect()
    try await page.advanceClock(by: .seconds(600))
    page.link.hold(.frames)
    try await page.reconnect()
    // The answer to the hello, and the frame.
    #expect(page.link.heldFrameCount == 2)
    try await page.releaseLink()
    #expect(try page.find("output").text == "600 ticks, 0 clicks, 1 outages")
  }

  @Test func pastTheFramesThatAreKeptARebuildLosesNoEvent() async throws {
    let page = try await TestPage { Ticker() }
    page.link.hold(.frames)
    for _ in 0..<300 { try await page.click(button: "Add") }
    try await page.disconnect()
    try await page.click(button: "Add")
    try await page.reconnect()
    #expect(try page.find("output").text == "0 ticks, 301 clicks, 1 outages")
    #expect(page.notices == [])
    #expect(try page.log.entries.count { $0.frame?.number == 1 } == 2)
  }

  @Test(arguments: ["Pay", "Order"])
  func aGuardedActionIsRefusedOfflineOrOnceItsValueHasChanged(_ action: String) async throws {
    let page = try await TestPage { Till() }
    page.link.hold(.frames)
    try await page.click(button: "Raise")
    try await page.click(button: action)
    try await page.releaseLink()
    #expect(page.notices == ["This changed just as you chose it. Please check it and try again."])

    page.link.hold(.events)
    try await page.click(button: action)
    try await page.disconnect()
    try await page.reconnect()
    #expect(page.notices.count { $0.contains("offline") } == 1)

    try await page.disconnect()
    try await page.click(button: action)
    #expect(page.notices.count { $0.contains("offline") } == 1)
    try await page.reconnect()
    #expect(try page.find("output").text == "paid []")

    try await page.click(button: action)
    #expect(try page.find("output").text == "paid [11]")
  }
}
