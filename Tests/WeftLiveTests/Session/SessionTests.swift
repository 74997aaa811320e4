import RandomTrees
import Testing
import WeftTesting

extension ClientMessage.Hello {
  /// The hello of a client that has taken over the nodes of first paint.
  static let adopting = Self(
    token: "", target: "/", isAdopted: true, digest: "", script: "client.js", tab: "tab")
}

/// A session that a test talks to in raw messages.
final class RawTab: SessionLink {
  let scheduler = TestScheduler()
  var frames: [String] = []
  var violation: ProtocolViolation?
  var session: Session!

  init(_ view: some View) throws {
    let context = SessionContext(
      scheduler: scheduler, environment: EnvironmentValues()
    ) {
      Issue.record($0)
    }
    try scheduler.run {
      session = try Session(view, url: "/", context: context)
      session.connect(self, hello: .adopting, origin: .firstPaint)
    }
  }

  /// Sends messages as one burst, and returns the frames that answer them.
  @discardableResult
  func send(_ messages: String...) -> [String] {
    frames = []
    scheduler.run { for message in messages { session.receive(Array(message.utf8)) } }
    return frames
  }

  func send(frame: [UInt8]) { frames.append(String(decoding: frame, as: UTF8.self)) }

  func refuse(_ violation: ProtocolViolation) { self.violation = violation }
}

private struct Counter: View {
  @State var count = 0

  var body: some View {
    button { "\(count)" }.on(.click) { count += 1 }.on(.keyDown) { (_: KeyEvent) in }
      .on(.pointerMove) { count = Int($0.x) }.on(.submit) { (_: FormEvent) in }
  }
}

@Suite struct SessionTests {
  @Test func framesAreNumberedAndAcknowledgeEvents() throws {
    let tab = try RawTab(Counter())
    #expect(tab.frames == ["[1,0,[9,1,0]]"])
    #expect(tab.send("[1,1,1]") == [#"[2,1,[0,2,"1"]]"#])
    #expect(tab.send(#"[2,2,1,"keydown","a",""]"#) == ["[3,2]"])
    #expect(tab.send("[3,3,999]") == ["[4,3]"])
  }

  @Test func laterInstancesOfAShapeCarryOnlyWhatDiffers() throws {
    struct Rows: View {
      @State var count = 0
      var body: some View {
        ul { ForEach(0..<count) { row in li(.class("row")) { "\(row)" } } }.on(.click) {
          count += 2
        }
      }
    }
    let tab = try RawTab(Rows())
    #expect(
      tab.send("[1,1,1]") == [
        #"[2,1,[2,1,0,{"id":0,"parts":[["li",["class","row"],"0"]]},[1,"1"]]]"#
      ])
    #expect(tab.send("[2,2,1]") == [#"[3,2,[2,1,4,0,[1,"2"],[1,"3"]]]"#])
  }

  @Test func aResyncStartsAnEpochAndKeepsTheState() throws {
    let tab = try RawTab(Counter())
    tab.send("[1,1,1]")
    let frames = tab.send(#"["resync"]"#)
    #expect(frames.count == 1)
    #expect(
      try Frame(parsing: Array(frames[0].utf8)).operations.first == .epoch(2, .rebuildChanged))
    #expect(tab.send("[1,1,1]") == [#"[2,1,[0,2,"2"]]"#])
  }

  @Test func handlersStartInOrderWhetherAsyncOrNot() throws {
    struct Mixed: View {
      @State var text = ""
      var body: some View {
        a { text }.on(.click) { () async in text += "a" }
        b().on(.click) { text += "s" }
      }
    }
    let tab = try RawTab(Mixed())
    #expect(
      tab.send("[1,1,1]", "[2,1,3]", "[3,1,1]")
        == [#"[2,1,[0,2,"a"]]"#, #"[3,2,[0,2,"s",1]]"#, #"[4,3,[0,2,"a",1]]"#])
    #expect(tab.session.isIdle)
  }

  @Test func eventsThatHaveArrivedRunEvenIfTheTabCloses() throws {
    var runs = 0
    let tab = try RawTab(a().on(.click) { () async in runs += 1 })
    tab.scheduler.run {
      for message in ["[1,1,1]", "[2,1,1]"] { tab.session.receive(Array(message.utf8)) }
      tab.session.close()
    }
    #expect(runs == 2)
  }

  @Test func changesCoalesceWhileTheClientDoesNotAcknowledge() throws {
    struct Feed: View {
      let values: AsyncStream<Int>
      @State var latest = 0
      var body: some View { "\(latest)".task { for await value in values { latest = value } } }
    }
    let (values, feed) = AsyncStream.makeStream(of: Int.self)
    let tab = try RawTab(Feed(values: values))
    for value in 1...500 { tab.scheduler.run { feed.yield(value) } }
    #expect(tab.frames.count == 64)
    #expect(tab.send("[64]") == [#"[65,0,[0,1,"500"]]"#])
  }

  @Test(
    arguments: [
      ("", ProtocolViolation.malformedMessage), ("{}", .malformedMessage),
      ("[]", .malformedMessage),
      ("[1,1]", .malformedMessage), ("[1.5,1,1]", .malformedMessage),
      ("[1e400,1,1]", .malformedMessage),
      ("[99999999999999999999,1,1]", .malformedMessage), (#"[1,1,1,"input",7]"#, .malformedMessage),
      (#"[1,1,1,"input","\ud800"]"#, .malformedMessage),
      (String(repeating: "[", count: 100_000), .malformedMessage),
      ("[2,1,1]", .outOfOrder), ("[0,1,1]", .outOfOrder), ("[1,2,1]", .outOfOrder),
      ("[-1]", .outOfOrder),
      (#"["hello",1,"","/",true,"","client.js","tab","",1,0,0,0,0]"#, .outOfOrder),
      (#"["hello",1,"","/",true,"","client.js","","",1,0,0,0,0]"#, .malformedMessage),
      (#"["hello",1,"","/",true,""]"#, .malformedMessage), (#"["hello",2]"#, .unsupportedVersion),
      (#"[1,1,1,"keydown"]"#, .malformedEvent), (#"[1,1,1,"submit","odd"]"#, .malformedEvent),
      (#"[1,1,1,"pointermove","nan","0","0",""]"#, .malformedEvent),
    ].enumerated().map { Refusal(index: $0, message: $1.0, violation: $1.1) })
  func badMessagesEndTheConnection(_ refusal: Refusal) throws {
    let tab = try RawTab(Counter())
    #expect(tab.send(refusal.message, "[1,1,1]") == [])
    #expect(tab.violation == refusal.violation)
  }

  struct Refusal: CustomTestStringConvertible {
    let index: Int
    let message: String
    let violation: ProtocolViolation
    var testDescription: String { "\(index): \(message.prefix(40))" }
  }

  @Test func noMutatedMessageTraps() throws {
    var random = SeededGenerator(seed: 1)
    let samples = [
      #"[1,1,1,"pointermove","1e308","-4","1","ctrl+"]"#, #"[1,1,1,"submit","a","\u00e9\n"]"#,
      #"["hello",1,"0.x","/",true,"","c","t","",1,0,0,0,0]"#,
      #"[9223372036854775807,{"a\u0000":[null]},-1.0e2]"#,
    ]
    var refused = 0
    for _ in 0..<3000 {
      var bytes = Array(random.pick(samples).utf8)
      for _ in 0..<random.below(3) {
        bytes[random.below(bytes.count)] = random.pick(Array(#"[]{}",\-.09eu "#.utf8) + [0, 0xC3])
      }
      let tab = try RawTab(Counter())
      tab.scheduler.run { tab.session.receive(bytes) }
      if tab.violation != nil { refused += 1 }
      #expect(tab.violation != nil || tab.frames.count == 2)
      tab.scheduler.run { tab.session.close() }
    }
    #expect((1000..<3000).contains(refused))
  }
}
