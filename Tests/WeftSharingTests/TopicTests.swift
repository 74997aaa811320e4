import Testing
import WeftTesting

@testable import WeftApp
@testable import WeftSharing

@Suite struct TopicTests {
  let numbers = Topic<Int>("numbers")

  @Test func everyTabGetsEachMessageInOrder() async throws {
    let first = try await TestPage(LobbyApp(), at: "/ada/1")
    let second = try await first.openTab()
    try await first.click(button: "Publish")
    try await second.publish(4, to: numbers)
    try await second.publish(5, to: Topic<Int>("other"))
    _ = try await first.openTab(at: "/post")
    #expect(try first.find("output").text == "1 2 3 4 7")
    #expect(try second.find("output").text == "1 2 3 4 7")
  }

  @Test func aSubscriptionFollowsItsViewAndItsTopic() async throws {
    struct Switcher: View {
      @State var step = 0
      var body: some View {
        if step < 2 { TopicListener(topic: Topic("room \(step)")) }
        button { "Next" }.on(.click) { step += 1 }
      }
    }
    let page = try await TestPage { Switcher() }
    for step in 0..<2 {
      for room in 0..<2 { try await page.publish(step * 10 + room, to: Topic<Int>("room \(room)")) }
      #expect(try page.find("output").text == ["0", "0 11"][step])
      try await page.click(button: "Next")
    }
    let entries = try page.log.entries.count
    try await page.publish(1, to: Topic<Int>("room 1"))
    #expect(try page.log.entries.count == entries)
  }

  @Test func aFullBufferDropsTheOldestAndSaysSo() async throws {
    let page = try await TestPage { TopicListener(topic: Topic("numbers", bufferSize: 2)) }
    try await page.click(button: "Publish")
    #expect(try page.find("output").text == "! 2 3")
  }

  @Test func aLossCanBeMadeGoodByAnAsyncAction() async throws {
    struct Fetching: View {
      let topic = Topic<Int>("numbers", bufferSize: 2)
      @Environment(\.publish) var publish
      @Environment(\.clock) var clock
      @State var heard: Set<Int> = []

      var body: some View {
        button { "\(heard.sorted())" }
          .on(.click) { for number in 1...3 { publish(number, to: topic) } }
          .onReceive(topic) {
            heard.insert($0)
          } onLoss: {
            try await clock.sleep(for: .seconds(1))
            heard.formUnion(1...3)
          }
      }
    }
    let page = try await TestPage { Fetching() }
    try await page.click("button")
    #expect(page.text == "[2, 3]")
    try await page.advanceClock(by: .seconds(1))
    #expect(page.text == "[1, 2, 3]")
  }

  @Test func aBurstArrivesWholeAndARestartCountsAsALoss() async throws {
    struct Burst: View {
      let numbers = Topic<Int>("numbers")
      @Environment(\.publish) var publish
      @State var heard = 0
      @State var losses = 0

      var body: some View {
        button { "\(heard) \(losses)" }
          .on(.click) { for number in 1...2000 { publish(number, to: numbers) } }
          .onReceive(numbers, perform: { _ in heard += 1 }, onLoss: { losses += 1 })
      }
    }
    let page = try await TestPage { Burst() }
    try await page.click("button")
    #expect(page.text == "2000 0")
    try await page.restart()
    #expect(page.text == "2000 1")
  }

  @Test func aDropIsLogged() async throws {
    let (lines, topic) = (Locked<[String]>([]), Topic<Int>("few", bufferSize: 2))
    let (hub, scheduler) = (SharingHub(), TestScheduler())
    let log = Log { entry in lines.withLock { $0.append(entry.text) } }
    let caretaker = Caretaker(log: log, blockingTime: .seconds(1), leakBudget: 0) { _ in }
    hub.start(on: nil, secrets: [], clock: .system, caretaker: caretaker) { _ in }
    let cancel = scheduler.run { hub.follow(topic, on: scheduler) { _ in } }
    for number in 1...9 { hub.publish(number, to: topic) }
    scheduler.run(cancel)
    #expect(lines.withLock { $0 }.map { $0.contains("Messages were dropped") } == [true])
  }

  @Test func aMessageThatDoesNotDecodeIsLoggedOnceAndSkipped() async throws {
    let page = try await TestPage { TopicListener() }
    let other = try await page.openTab()
    page.allowsErrors = true
    try await page.publish("one", to: Topic<String>("numbers"))
    try await page.publish(2, to: numbers)
    #expect(
      page.errors.map { "\($0)".hasPrefix("Skipped a message on the topic numbers") } == [true])
    #expect(try other.find("output").text == "2")
  }

  @Test func aBroadcastIsOneHopForEachLoop() {
    struct Counting: Scheduler {
      let base = TestScheduler()
      let hops = Locked(0)
      var isCurrent: Bool { base.isCurrent }
      func schedule(_ work: @escaping @Sendable () -> Void) {
        hops.withLock { $0 += 1 }
        base.schedule(work)
      }
    }
    let (broadcaster, loops) = (Broadcaster<Int>(), [Counting(), Counting()])
    var (sum, cancels) = (0, [() -> Void]())
    for loop in loops {
      loop.base.run {
        for _ in 0..<5_000 {
          cancels.append(broadcaster.subscribe(to: "a", on: loop, limit: 8) { sum += $0 ?? -1 })
        }
      }
    }
    for number in 1...2 { broadcaster.post(number, to: "a") }
    for loop in loops { loop.base.run {} }
    #expect(sum == 30_000)

    for cancel in cancels { cancel() }
    broadcaster.post(3, to: "a")
    #expect(loops.map { $0.hops.withLock { $0 } } == [1, 1])
  }

  @Test func aSequenceFeedsAViewUntilItGoes() async throws {
    struct Follower: View {
      let stream: AsyncStream<Int>
      @State var total = 0
      var body: some View {
        if total < 5 { output { "\(total)" }.onReceive(stream) { total += $0 } }
      }
    }
    let (stream, feed) = AsyncStream<Int>.makeStream()
    let page = try await TestPage { Follower(stream: stream) }
    #expect(page.isLive)
    feed.yield(1)
    feed.yield(2)
    #expect(try await page.settledText(of: "output") == "3")
    feed.yield(2)
    try await page.settle()
    guard case .terminated = feed.yield(9) else {
      Issue.record("The stream outlives its view.")
      return
    }
  }

  @Test func aReplayReceivesWhatTheVisitDidAndNothingElse() async throws {
    let other = try await TestPage(LobbyApp(), at: "/bob/1")
    let page = try await other.openTab(at: "/ada/1")
    try await page.click(button: "Publish")
    try await other.publish(4, to: numbers)
    _ = try await other.openTab(at: "/cy/1")
    try await page.settle()
    #expect(try page.log.transcript.contains("topic numbers delivers 4 → "))

    try await page.withLogFile { file in
      #expect(try PatchLog(contentsOfFile: file) == page.log)
      let replayed = try await TestPage.replay(file, in: LobbyApp())
      #expect(replayed.html == page.html)
      try await replayed.click(button: "Publish")
      #expect(try replayed.find("output").text == "1 2 3 4 1 2 3")
    }
  }
}
