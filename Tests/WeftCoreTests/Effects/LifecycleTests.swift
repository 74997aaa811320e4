import Testing
import WeftTesting

@testable import TestSupport

@Suite struct LifecycleTests {
  let journal = Journal()

  @Test func viewsAppearAndDisappearWithTheirIdentityAndTheirTab() async throws {
    let page = try await TestPage {
      Stages([1], [2, 1], [2]) { rows in
        ForEach(rows, id: \.self) { row in
          "\(row)".onAppear { journal.add("+\(row)") }.onDisappear { journal.add("-\(row)") }
        }
      }
    }
    try await page.click("#next")
    try await page.click("#next")
    #expect(journal.take() == ["+1", "+2", "-1"])
    try await page.close()
    #expect(journal.take() == ["-2"])
  }

  @Test func nothingRunsForAPageThatNeverGoesLive() throws {
    let view = "text".onAppear { journal.add("+") }.onDisappear { journal.add("-") }
      .task { journal.add("task") }
    let scheduler = TestScheduler()
    scheduler.run {
      Reconciler(view, renderer: TestRenderer(), scheduler: scheduler) { Issue.record($0) }.stop()
    }
    #expect(try view.renderHTML() == "text")
    #expect(journal.take() == [])
  }

  @Test func anErasedViewCanSwapOneModifierForAnother() async throws {
    let page = try await TestPage {
      Stages(
        AnyView("a".onDisappear { journal.add("gone") }), AnyView("b".task { journal.add("task") }),
        AnyView("c".navigationTitle("title"))
      ) { $0 }
    }
    for _ in 1...2 { try await page.click("#next") }
    #expect(journal.take() == ["gone", "task"])
    #expect((page.text, page.title) == ("c", "title"))
  }

  @Test func onChangeGetsTheOldAndTheNewValue() async throws {
    let page = try await TestPage {
      Stages(1, 1, 5) { value in
        EmptyView().onChange(of: value) { journal.add("\($0)→\($1)") }
          .onChange(of: value, initial: true) { journal.add("now \(value)") }
      }
    }
    try await page.click("#next")
    #expect(journal.take() == ["now 1"])
    try await page.click("#next")
    #expect(journal.take() == ["now 5", "1→5"])
  }

  @Test func aTaskRestartsWithItsIdAndIsCancelledOnUnmount() async throws {
    struct Search: View {
      let query: String
      let journal: Journal
      @Environment(\.clock) var clock
      @State var result = "none"
      var body: some View {
        result.task(id: query) {
          defer { journal.add("\(query) \(Task.isCancelled ? "cancelled" : "done")") }
          try await clock.sleep(for: .seconds(2))
          result = query
        }
      }
    }
    let page = try await TestPage {
      Stages("a", "b", "b", "c", nil) {
        if let query = $0 { Search(query: query, journal: journal) }
      }
    }
    for _ in 1...2 {
      try await page.click("#next")
      try await page.advanceClock(by: .seconds(1))
    }
    #expect(page.text == "b")
    for _ in 1...2 { try await page.click("#next") }
    #expect(journal.take() == ["a cancelled", "b done", "c cancelled"])
  }

  @Test func aSuspendedHandlerBlocksNothingAndOutlivesItsView() async throws {
    struct Saver: View {
      let journal: Journal
      @Environment(\.clock) var clock
      var body: some View {
        button(.id("save")).on(.click) {
          try await clock.sleep(for: .seconds(1))
          journal.add("saved")
        }
      }
    }
    let page = try await TestPage {
      Stages(true, false) { if $0 { Saver(journal: journal) } }
      Tally(id: "a")
    }
    try await page.click("#save")
    #expect(try page.find("#save").isPending)
    try await page.click("#a")
    #expect(page.text == "a=1")
    try await page.advanceClock(by: .seconds(1))
    #expect(page.patches == [.setPending(false, on: "button#save")])

    try await page.click("#save")
    try await page.click("#next")
    try await page.advanceClock(by: .seconds(1))
    #expect(journal.take() == ["saved", "saved"])
  }

  @Test func stateOutlivesItsViewForItsHandlersAndIsThenFreedEvenInACycle() async throws {
    final class Probe {
      let journal: Journal
      init(_ journal: Journal) { self.journal = journal }
      deinit { journal.add("freed") }
    }
    struct Asker: View {
      let journal: Journal
      @Environment(\.clock) var clock
      @State var probe: Probe?
      @State var confirm: (() -> Void)?
      var body: some View {
        button().on(.click) {
          probe = Probe(journal)
          confirm = { probe = nil }
          try await clock.sleep(for: .seconds(1))
          journal.add("handler sees \(probe != nil)")
        }.onDisappear { journal.add("farewell sees \(probe != nil)") }
      }
    }
    let page = try await TestPage { Stages(true, false) { if $0 { Asker(journal: journal) } } }
    for target: TestQuery in ["button", "#next"] { try await page.click(target) }
    try await page.advanceClock(by: .seconds(1))
    #expect(journal.take() == ["farewell sees true", "handler sees true", "freed"])
  }

  @Test func closingATabFreesItsStateTasksAndHandlers() async throws {
    final class Token {}
    struct Holder: View {
      @State var token: Token
      @Environment(\.clock) var clock
      var body: some View {
        Reader(token: $token).environment(\.clock, clock).navigationTitle("t")
          .task {
            try await clock.sleep(for: .seconds(99))
            _ = token
          }
          .onDisappear { _ = token }
      }
    }
    struct Reader: View {
      @Binding var token: Token
      var body: some View {
        ForEach(0..<2) { _ in a { "\(token)" }.on(.click) { token = Token() } }
      }
    }
    struct Owner: View {
      let make: () -> Token
      var body: some View { Stages(1, 2) { Holder(token: make()).key($0) } }
    }
    var tokens: [() -> Token?] = []
    let page = try await TestPage {
      Owner {
        let token = Token()
        tokens.append { [weak token] in token }
        return token
      }
    }
    try await page.click("#next")
    #expect(tokens.map { $0() != nil } == [false, true])
    try await page.close()
    #expect(tokens.map { $0() != nil } == [false, false])
  }
}
