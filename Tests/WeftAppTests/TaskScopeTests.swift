import Observation
import Testing
import WeftTesting

@Suite struct TaskScopeTests {
  @Observable final class Search {
    var log: [String] = []
    let tasks = TaskScope()

    init() {
      tasks.start { self.log.append("loaded") }
    }

    func run(_ query: String, on clock: EnvironmentClock) {
      tasks.start(id: "search") {
        try await clock.sleep(for: .seconds(1))
        self.log.append(query)
      }
    }
  }

  private struct Finder: View {
    @State var search = Search()
    @Environment(\.clock) var clock

    var body: some View {
      ForEach(["a", "b"], id: \.self) { query in
        button { query }.on(.click) { search.run(query, on: clock) }
      }
      output { "\(search.log) \(search.tasks.isRunning)" }
    }
  }

  @Test func earlyWorkWaitsAndLaterWorkReplacesItsNamesake() async throws {
    let page = try await TestPage { Finder() }
    for query in ["a", "b"] { try await page.click(button: query) }
    #expect(try page.find("output").text == #"["loaded"] true"#)
    try await page.advanceClock(by: .seconds(1))
    #expect(try page.find("output").text == #"["loaded", "b"] false"#)
    #expect(page.savingProblems.isEmpty)
  }

  private struct Worker: View {
    let end: (Bool) -> Void
    @State var tasks = TaskScope()
    @Environment(\.clock) var clock

    var body: some View {
      button { "Work" }.on(.click) {
        tasks.start {
          defer { end(Task.isCancelled) }
          try await clock.sleep(for: .seconds(1))
        }
      }
    }
  }

  private struct Shop: View {
    @State var wasCancelled: Bool?
    @State var isOpen = true

    var body: some View {
      if isOpen { Worker { wasCancelled = $0 } }
      button { "Close" }.on(.click) { isOpen = false }
      output { "\(wasCancelled == true)" }
    }
  }

  @Test func workIsCancelledWithItsView() async throws {
    let page = try await TestPage { Shop() }
    try await page.click(button: "Work")
    try await page.click(button: "Close")
    #expect(try page.find("output").text == "true")
  }

  private struct Listener: View {
    static let topic = Topic<Int>("numbers")

    @State var seen: [Int] = []
    @Environment(\.clock) var clock

    var body: some View {
      output { "\(seen)" }.onReceive(Self.topic) { number in
        try await clock.sleep(for: .seconds(number))
        seen.append(number)
      }
    }
  }

  @Test func anAsyncReceiverTakesItsMessagesInOrder() async throws {
    let page = try await TestPage { Listener() }
    for number in [3, 1, 2] { try await page.publish(number, to: Listener.topic) }
    try await page.advanceClock(by: .seconds(6))
    #expect(try page.find("output").text == "[3, 1, 2]")
  }
}
