import Testing
import WeftTesting

/// Sessions on one loop, whose steady clock moves only when a test or a handler says so.
private final class MeteredLoop {
  final class Tab: SessionLink {
    var session: Session!
    var frames: [String] = []
    var refusals: [ProtocolViolation] = []

    func send(frame: [UInt8]) { frames.append(String(decoding: frame, as: UTF8.self)) }

    func refuse(_ violation: ProtocolViolation) { refusals.append(violation) }

    func click(_ numbers: ClosedRange<Int>, padding: Int = 0) {
      let spaces = String(repeating: " ", count: padding)
      for number in numbers { session.receive(Array("[\(number),1,1]\(spaces)".utf8)) }
    }
  }

  let scheduler = TestScheduler()
  var time = ContinuousClock.now
  var clicks: [String] = []
  private lazy var context = SessionContext(
    scheduler: scheduler, environment: EnvironmentValues(),
    meter: SessionMeter(
      eventsPerSecond: 2, tasksPerSession: 3, blockingTime: .seconds(1),
      now: { [unowned self] in time }, blocked: { work, _ in Issue.record("\(work)") })
  ) { Issue.record($0) }

  func open(_ view: some View) throws -> Tab {
    let tab = Tab()
    try scheduler.run {
      tab.session = try Session(view, url: "/", context: context)
      tab.session.connect(tab, hello: .adopting, origin: .firstPaint)
    }
    return tab
  }

  func open(_ name: String, taking cost: Duration = .zero) throws -> Tab {
    try open(
      button { name }.on(.click) { [unowned self] in
        clicks.append(name)
        time += cost
      })
  }
}

@Suite struct SessionLimitTests {
  private let loop = MeteredLoop()

  @Test func aFloodDropsTheLinkAndLosesNoEvent() throws {
    let (tab, other) = (try loop.open("flood"), try loop.open("other"))
    loop.scheduler.run { tab.click(1...30) }
    #expect(loop.clicks.count == 20)
    #expect(tab.refusals == [.tooFast])
    loop.scheduler.run { other.click(1...1) }
    #expect(loop.clicks.last == "other")

    loop.time += .seconds(5)
    var hello = ClientMessage.Hello.adopting
    (hello.epoch, hello.lastFrame, hello.attempt) = (1, 21, 2)
    loop.scheduler.run {
      tab.session.disconnect()
      tab.session.resume(tab, hello: hello)
      for number in 21...30 { tab.session.receive(Array("[\(number),21,1]".utf8)) }
    }
    #expect(tab.frames.contains(#"["resume",20,true]"#))
    #expect(loop.clicks.count { $0 == "flood" } == 30)
    #expect(tab.refusals == [.tooFast])
  }

  @Test(arguments: [0, 2]) func aSubmitCannotBeSavedUpForLater(seconds: Int) throws {
    struct Auction: View {
      let bid: () -> Void
      @State var isClosed = false

      var body: some View {
        form { button(.disabled(isClosed)).on(.click) { isClosed = true } }.on(
          .submit, perform: bid)
      }
    }
    let tab = try loop.open(Auction { loop.clicks.append("bid") })
    loop.scheduler.run { tab.session.receive(Array("[1,1,2]".utf8)) }
    loop.time += .seconds(seconds)
    loop.scheduler.run { tab.session.receive(Array(#"[2,1,1,"submit"]"#.utf8)) }
    #expect(loop.clicks == (seconds == 0 ? ["bid"] : []))
  }

  @Test func aLargeMessageCountsAsSeveral() throws {
    let tab = try loop.open("large")
    loop.scheduler.run { tab.click(1...3, padding: 160 << 10) }
    #expect(loop.clicks.count == 2)
    #expect(tab.refusals == [.tooFast])
  }

  @Test func aBurstOfSlowEventsLetsOthersGoFirst() throws {
    let (slow, other) = (try loop.open("slow", taking: .milliseconds(5)), try loop.open("other"))
    loop.scheduler.run {
      slow.click(1...4)
      other.click(1...1)
    }
    #expect(loop.clicks == ["slow", "other", "slow", "slow", "slow"])
  }

  @Test func eventsThatWaitStillRunWhenTheTabCloses() throws {
    let tab = try loop.open("slow", taking: .milliseconds(5))
    loop.scheduler.run {
      tab.click(1...4)
      tab.session.close()
    }
    #expect(loop.clicks.count == 4)
  }

  @Test func pastTheLimitOnHandlersAnEventIsRefusedVisibly() throws {
    var suspended: [CheckedContinuation<Void, Never>] = []
    let tab = try loop.open(
      button { "wait" }.on(.click) { await withCheckedContinuation { suspended.append($0) } })
    loop.scheduler.run { tab.click(1...4) }
    #expect(suspended.count == 3)
    #expect(tab.frames.last?.contains("the page is too busy") == true)

    loop.scheduler.run { suspended.removeFirst().resume() }
    loop.scheduler.run { tab.click(5...5) }
    #expect(suspended.count == 3)
    loop.scheduler.run { for handler in suspended { handler.resume() } }
  }
}
