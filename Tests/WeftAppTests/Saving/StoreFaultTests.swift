import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

private struct Till: View {
  @State var count = 0
  @State var other = 0
  @State(saved: false) var outcome = ""
  @Environment(\.checkpoint) var checkpoint

  var body: some View {
    button { "Add" }.on(.click) { count += 1 }
    button { "Pay" }.on(.click) {
      other += 1
      outcome = await (try? checkpoint()) == nil ? "failed" : "stored"
    }
    p { "\(count) \(other) \(outcome)" }
  }
}

@Suite struct StoreFaultTests {
  let store = ProbedStore()
  let page: TestPage

  var text: String { get throws { try page.find("p").text } }
  var log: [String] { page.savingProblems.map(\.description) }

  init() async throws {
    page = try await TestPage(
      environment: { [store] in $0.sessionStore = store }, content: { Till() })
    try await page.click(button: "Add")
  }

  @Test func aCheckpointReturnsOnceEverythingIsStored() async throws {
    #expect(store.writes.isEmpty)
    try await page.click(button: "Pay")
    #expect(try text == "1 1 stored")
    #expect(await store.cells == ["count": "1", "other": "1"])
  }

  @Test func aFailingStoreIsLoggedOnceAndCaughtUpWith() async throws {
    store.health.withLock { $0 = .failing }
    try await page.click(button: "Pay")
    try await page.click(button: "Add")
    try await page.passSavingTime(.seconds(20))
    #expect(try text == "2 1 failed")
    #expect(log == ["State is not being saved. DiskFull()"])

    store.health.withLock { $0 = .sound }
    try await page.passSavingTime(.seconds(3))
    #expect(await store.cells["count"] == "2")
  }

  @Test func aHungStoreFailsTheCheckpointAndIsReportedAsASlip() async throws {
    store.health.withLock { $0 = .hung }
    try await page.click(button: "Pay")
    try await page.click(button: "Add")
    #expect(try text == "2 1")
    let clock = page.server.hostClock
    // The limit's timer starts on another thread, so it may not be asleep yet.
    while try text == "2 1" {
      try await page.passSavingTime(.seconds(1))
      try await page.settle()
    }
    #expect(try text == "2 1 failed")
    #expect(clock.now >= VirtualClock.defaultStart + .seconds(5))

    store.health.withLock { $0 = .sound }
    try await page.restart()
    #expect(try text == "2 1")
    #expect(log.contains { $0.hasPrefix("Saving has slipped") })
  }

  @Test func aPageWaitsWhileTheStoreIsDownAndThenComesBackWhole() async throws {
    try await page.restart(meanwhile: { store.health.withLock { $0 = .failing } })
    try await page.click(button: "Add")
    try await page.passSavingTime(.seconds(30))
    #expect(try page.socket == nil && text == "1 0")
    store.health.withLock { $0 = .sound }
    try await page.reconnect()
    #expect(try text == "2 0")
  }

  @Test func aStopWritesAnIdleTabAgainIfTheStoreHasLostIt() async throws {
    try await page.passSavingTime()
    let key = store.key
    store.forgetEverything()
    #expect(await store.inner.read(key).isEmpty)
    try await page.restart()
    #expect(try text == "1 0")
  }

  @Test func aCorruptValueStartsItsViewFreshAndSaysSo() async throws {
    try await page.click(button: "Pay")
    try await page.restart(meanwhile: {
      let name = try #require(await store.names.first { $0.hasSuffix(".count") })
      try await store.overwrite(name, with: "{\u{1}")
    })
    #expect(try text == "0 0")
    #expect(page.wasToldOfLoss)
    #expect(log.first == "A saved value is corrupt, and its view starts fresh.")
  }

  @Test func healthAndMetricsTellOfAFailingStoreAndTheNodeStaysInService() async throws {
    func health() async throws -> String {
      let response = try await page.server.respond(to: Request(target: "/_weft/health"))
      let reading = page.server.scheduler.run { page.server.host?.loops[0].reading }
      return
        "\(response.status.code) \(response.bodyText)\(reading?.values[.isSavingFailing] ?? -1)"
    }
    store.health.withLock { $0 = .failing }
    try await page.passSavingTime()
    #expect(try await health() == "200 ok, but saving is failing\n1")
    store.health.withLock { $0 = .sound }
    try await page.passSavingTime(.seconds(3))
    #expect(try await health() == "200 ok\n0")
  }

  @Test func aTabWaitsForASlowLoaderAndComesBackWhole() async throws {
    struct Slow: App {
      let isStuck = Locked(false)

      var routes: some Routes {
        Page("/") { [isStuck] _ in
          while isStuck.withLock({ $0 }) { try await Task.sleep(for: .milliseconds(1)) }
          return Till()
        }
      }
    }
    let app = Slow()
    let page = try await TestPage(app, at: "/")
    try await page.click(button: "Add")
    try await page.server.stop()
    app.isStuck.withLock { $0 = true }
    try await page.server.start(app, startsUp: false) { _ in }
    // A client gives up on a hello that gets no answer, and tries again.
    for _ in 0..<8 {
      page.closeSocket()
      try page.openSocket()
      try await page.passSavingTime(.seconds(10))
    }
    app.isStuck.withLock { $0 = false }
    try await page.settle()
    #expect(try page.find("p").text == "1 0")
    #expect(page.savingProblems.isEmpty)
  }

  @Test func aRefusedWriteEndsTheSession() async throws {
    try await page.passSavingTime()
    _ = try await store.claim(store.key, lifetime: .seconds(60))
    try await page.click(button: "Add")
    try await page.passSavingTime()
    #expect(page.socket?.closing?.reason == ProtocolViolation.superseded.rawValue)
    #expect(await store.cells["count"] == "1")
  }

  @Test(arguments: [(1, "1 0"), (2, "0 0")])
  func stateWhoseRestoreHasCrashedTheProcessTwiceIsDiscarded(crashes: Int, text: String)
    async throws
  {
    let header =
      #"{"format":2,"epoch":0,"event":0,"isBusy":false,"strikes":\#(crashes),"doubts":9}"#
    try await page.restart(meanwhile: { try await store.overwrite("tab", with: header) })
    #expect(try self.text == text)
    #expect(log.count == (text == "0 0" ? 1 : 0))

    try await page.passSavingTime()
    let saved = try await SavedValue(json: #require(store.inner.read(store.key)["tab"]))
    #expect(saved["strikes"] == .integer(0))
  }

  @Test func restoresAtOnceAreCapped() async throws {
    let gate = RestoreQueue(clock: VirtualClock().clock)
    var permits: [RestoreQueue.Permit] = []
    for _ in 0..<RestoreQueue.width { permits.append(try #require(await gate.enter())) }
    let (scheduler, entered) = (TestScheduler(), Locked<[RestoreQueue.Permit?]>([]))
    for _ in 0..<2 {
      SchedulerExecutor(scheduler).start {
        let permit = await gate.enter()
        entered.withLock { $0.append(permit) }
      }
    }
    for count in 0...2 {
      await scheduler.settle()
      #expect(entered.withLock { $0.count } == count)
      permits.removeLast().release()
    }
    for permit in permits + entered.withLock({ $0.compactMap { $0 } }) { permit.release() }
  }
}
