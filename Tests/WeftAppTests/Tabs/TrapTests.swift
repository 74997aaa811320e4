import Foundation
import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

private enum Note {
  @TaskLocal static var text = "none"
}

@Observable private final class Model {
  var numbers = [1]
}

private let room = Presence<String>("room")
private let news = Topic<Int>("news")

private struct Brittle: View {
  var name = "brittle"
  @State var count = 0
  @State var model = Model()
  @State(saved: false) var index = 0
  @State(saved: false) var heard = 0
  @Uploads var files

  var body: some View {
    p { "\(count) \(model.numbers[index]) \(heard)" }
      .present(in: room, metadata: name)
      .onReceive(news) { heard += name == "brittle" ? model.numbers[$0] : $0 }
    input().upload(to: $files)
    b { files.first?.file?.path ?? "" }
    button { "Add" }.on(.click) { count += 1 }
    button { "Body" }.on(.click) { index = 1 }
    button { "Access" }.on(.click) { model.numbers[1] += 1 }
    button { "Task" }.on(.click) { await Note.$text.withValue("dead") { await fail() } }
    button { "Note" }.on(.click) { heard = Note.text.count }
    output { PresenceReader(room) { "\($0.count)" } }
  }

  private func fail() async {
    await Task.yield()
    count = model.numbers[1]
  }
}

private actor Teller {
  func count(_ job: @Sendable () -> Void) { job() }
}

@Suite(.hidesExpectedFailures, .enabled(if: Traps.areContained)) struct TrapTests {
  @Test func aTrapFailsTheTestAtItsAction() async throws {
    let page = try await TestPage { Brittle() }
    let message = await failure {
      try await page.click(button: "Access")
    }
    #expect(message.contains("Index out of range") && message.contains("TrapTests.swift:"))
  }

  @Test func aNodesSubscriberThatTrapsCostsNoTabAndNoLaterNews() async throws {
    struct Lobby: App {
      func startUp(_ environment: inout AppEnvironment) {
        environment.subscribe(to: room.changes) { if case .joined = $0 { fatalError("Listener") } }
      }
      var routes: some Routes { Page("/") { Guest() } }
    }
    struct Guest: View {
      @State var changes = 0
      @State var isIn = false

      var body: some View {
        button { "\(changes)" }.on(.click) { isIn = true }
          .onReceive(room.changes) { _ in changes += 1 }
        if isIn { p { "in" }.present(in: room, metadata: "guest") }
      }
    }
    let first = try await TestPage(Lobby(), at: "/")
    let second = try await first.openTab()
    for page in [first, second] { page.allowsErrors = true }
    for page in [first, second] { try await page.click("button") }
    #expect([first.text, second.text] == ["2 in", "2 in"])
  }

  @Test func aDecoderThatTrapsLeavesNoLockOfPresenceTaken() async throws {
    struct Fragile: Codable, Equatable {
      init() {}
      init(from decoder: any Decoder) { fatalError("Decoder") }
    }
    struct Hall: View {
      @State var isReading = false

      var body: some View {
        let hall = Presence<Fragile>("hall")
        button { "Read" }.on(.click) { isReading = true }.present(in: hall, metadata: Fragile())
        if isReading { PresenceReader(hall) { "\($0.count)" } }
      }
    }
    let page = try await TestPage { Hall() }
    page.allowsErrors = true
    try await page.click("button")
    #expect((page.errors.first as? Trap)?.reason == "Decoder")
    #expect(try await page.openTab().text == "Read")
  }

  /// Each of these leaves another of the runtime's thread-local words pointing into a dead stack.
  @Test(arguments: ["Body", "Access", "Task"])
  func aTabComesBackAsItWasSavedAndItsNeighbourIsUnharmed(action: String) async throws {
    let page = try await TestPage { Brittle() }
    let neighbour = try await page.openTab()
    page.allowsErrors = true
    try await page.click(button: "Add")
    try await page.passSavingTime()
    try await page.click(button: action)
    let trap = try #require(page.errors.first as? Trap)
    #expect(trap.view == "Brittle" && trap.event == "click" && trap.file == #filePath)
    #expect(page.patches.contains(.notice("Something went wrong. Please try again.")))
    #expect(try page.find("p").text == "1 1 0")

    try await neighbour.click(button: "Note")
    try await neighbour.click(button: "Add")
    #expect(try neighbour.find("p").text == "1 1 4" && neighbour.find("output").text == "2")
  }

  @Test func oneSubscribersTrapCostsNoOtherItsMessage() async throws {
    struct Site: App {
      var routes: some Routes { Page("/:name") { Brittle(name: try $0.parameter("name")) } }
    }
    let page = try await TestPage(Site(), at: "/brittle")
    let neighbour = try await page.openTab(at: "/sound")
    page.allowsErrors = true
    try await page.publish(5, to: news)
    #expect(try page.errors.count == 1 && neighbour.find("p").text == "0 1 5")
  }

  @Test func aTabThatTrapsWhileItIsAwayHearsOfItAsItComesBack() async throws {
    let page = try await TestPage { Brittle() }
    page.allowsErrors = true
    try await page.disconnect()
    try await page.publish(5, to: news)
    try await page.reconnect()
    #expect(page.patches.contains(.notice("Something went wrong. Please try again.")))
  }

  @Test func aDeadTabsUploadsAreDeleted() async throws {
    let page = try await TestPage { Brittle() }
    page.allowsErrors = true
    try await page.upload(TestFile(name: "a.txt", text: "a"), to: "input")
    let path = try page.find("b").text
    #expect(FileManager.default.fileExists(atPath: path))
    try await page.click(button: "Access")
    #expect(!FileManager.default.fileExists(atPath: path))
  }

  @Test func anActorServesOthersThoughItsFirstCallerIsDead() async throws {
    let scheduler = TestScheduler()
    let caretaker = Caretaker(log: Log { _ in }, blockingTime: .zero, leakBudget: .max) { _ in }
    let group = DomainGroup(on: scheduler, caretaker: caretaker)
    let (doomed, sound) = (Domain(in: group), Domain(in: group))
    let (teller, served) = (Teller(), Locked(0))
    let (entered, release) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
    // The teller is busy on another thread, so that both callers have to queue for it.
    let other = TestScheduler()
    SchedulerExecutor(other).start {
      await teller.count {
        entered.signal()
        release.wait()
      }
    }
    async let busy: Void = offload { other.run {} }
    await offload { entered.wait() }
    for domain in [doomed, sound] {
      SchedulerExecutor(domain).start { await teller.count { served.withLock { $0 += 1 } } }
    }
    doomed.schedule { preconditionFailure() }
    scheduler.run {}
    release.signal()
    await busy
    await scheduler.settle()
    #expect(doomed.death != nil && served.withLock { $0 } == 2)
  }

  @Test func whatATrapLeavesLockedIsKnown() async throws {
    enum Lazy { static let number: Int = [][Int("0") ?? 0] }
    let (scheduler, reasons) = (TestScheduler(), Locked<[String]>([]))
    let caretaker = Caretaker(
      log: Log { _ in }, blockingTime: .zero, leakBudget: .max,
      replace: { reason in reasons.withLock { $0.append(reason) } }, report: { _ in })
    let group = DomainGroup(on: scheduler, caretaker: caretaker)
    let jobs: [@Sendable () async -> Void] = [
      { preconditionFailure() }, { NSLock().withLock { () -> Void in preconditionFailure() } },
      { _ = Lazy.number }, { await Teller().count { preconditionFailure() } },
      { await offload { DispatchQueue(label: "").sync { preconditionFailure() } } },
    ]
    for job in jobs {
      SchedulerExecutor(Domain(in: group)).start(job)
      await scheduler.settle()
    }
    let things = ["a lock", "a lazy global", "an actor", "a dispatch queue"]
    #expect(reasons.withLock { $0 } == things.map { "A trap has left \($0) locked." })
    #expect(caretaker.trapCount == 5)
  }
}

#if os(Linux) && arch(x86_64)
  @Test func thisToolchainLetsTrapsBeContained() {
    #expect(Traps.areContained || dlsym(nil, "__tsan_init") != nil)
  }
#endif
