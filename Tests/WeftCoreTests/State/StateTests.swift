import Testing
import WeftTesting

@testable import TestSupport

@Suite(.hidesExpectedFailures) struct StateTests {
  @Test func severalChangesInOneEventMakeOneRenderAndOneFrame() async throws {
    struct Counter: Component {
      struct Model { var count = 0, step = 2 }
      let journal: Journal
      @State var state = Model()
      var body: some View {
        journal.render("body")
        button { "\(state.count)" }.on(.click) {
          for _ in 1...3 { setState { $0.count += state.step } }
        }
      }
    }
    let journal = Journal()
    let page = try await TestPage { Counter(journal: journal) }
    try await page.click("button")
    #expect(page.patches == [.setText("6", in: "button")])
    #expect(journal.take() == ["body", "body"])
    #expect(try page.log.stepCount == 2)
  }

  @Test func stateStartsFromPropsAndResetsWithTheKey() async throws {
    let page = try await TestPage {
      Stages((1, 10), (1, 20), (2, 30)) { key, start in Tally(id: "a", count: start).key(key) }
    }
    try await page.click("#a")
    try await page.click("#next")
    #expect(page.text == "a=11")
    try await page.click("#next")
    #expect(page.text == "a=30")
  }

  @Test func stateIsFoundAmongFieldsOfAnyLayout() async throws {
    struct Mixed<Extra>: View {
      let small: UInt8 = 1
      let existential: any CustomStringConvertible = 2.5
      @State var flag = false
      let action: () -> Void = {}
      let extra: Extra
      @State var text: String?
      weak var object: Journal?
      @State var any: Any = 0
      var body: some View {
        button { "\(small) \(existential) \(flag) \(extra) \(text ?? "-") \(any)" }
          .on(.click) { (flag, text, any) = (true, "set", "three") }
      }
    }
    let page = try await TestPage { Mixed(extra: Int16(7)) }
    try await page.click("button")
    #expect(page.text == "1 2.5 true 7 set three")
  }

  @Test func enumsCanBeViews() async throws {
    enum Status: View {
      case busy(Int)
      case done
      var body: some View {
        switch self {
        case .busy(let percent): "\(percent)%"
        case .done: b { "done" }
        }
      }
    }
    let page = try await TestPage { Stages(Status.busy(5), .done) { $0 } }
    #expect(page.text == "5%")
    try await page.click("#next")
    #expect(page.text == "done")
  }

  @Test func anEqualViewIsSkippedButStillFollowsItsBinding() async throws {
    struct Pair: Equatable { var left = 0, right = 0 }
    struct Child: View, Equatable {
      let journal: Journal
      @Binding var value: Int
      @State var own = 0
      var body: some View {
        journal.render("child")
        button(.id("child")) { "\(value)" }.on(.click) { value += 1 }
      }
    }
    struct Parent: View {
      let journal: Journal
      @State var pair = Pair()
      @State var other = 0
      var body: some View {
        journal.render("parent")
        button(.id("parent")) { "\(other)" }.on(.click) { other += 1 }
        Child(journal: journal, value: $pair.right)
      }
    }
    let journal = Journal()
    let page = try await TestPage { Parent(journal: journal) }
    _ = journal.take()
    try await page.click("#parent")
    #expect(journal.take() == ["parent"])
    try await page.click("#child")
    #expect(journal.take() == ["child"])
    #expect(page.text == "1 1")
  }

  @Test func dirtyViewsRenderOnceAndParentsFirst() async throws {
    struct Child: View {
      let journal: Journal
      let changed: () -> Void
      @State var count = 0
      var body: some View {
        journal.render("child")
        button { "\(count)" }.on(.click) {
          count += 1
          changed()
        }
      }
    }
    struct Parent: View {
      let journal: Journal
      @State var total = 0
      var body: some View {
        journal.render("parent \(total)")
        Child(journal: journal) { total += 1 }
      }
    }
    let journal = Journal()
    let page = try await TestPage { Parent(journal: journal) }
    _ = journal.take()
    try await page.click("button")
    #expect(journal.take() == ["parent 1", "child"])
  }

  @Test func aRowsBindingFollowsItsElementAcrossAnAwait() async throws {
    struct Item: Identifiable {
      let id: String
      var mark = ""
    }
    struct Items: View {
      @Environment(\.clock) var clock
      @State var items = ["a", "b", "c"].map { Item(id: $0) }
      var body: some View {
        ForEach($items) { $item in
          p(.id(item.id)) { item.id + item.mark }.on(.click) {
            try await clock.sleep(for: .seconds(1))
            item.mark = "!"
          }
        }
        hr().on(.click) { items.removeFirst() }
      }
    }
    let page = try await TestPage { Items() }
    for target: TestQuery in ["#a", "#c", "hr"] { try await page.click(target) }
    try await page.advanceClock(by: .seconds(1))
    #expect(page.text == "b c!")
  }

  @Test func aModifierHasStateOfItsOwn() async throws {
    struct Folding: ViewModifier {
      @State var isOpen = false
      func body(content: Content) -> some View {
        hr().on(.click) { isOpen.toggle() }
        if isOpen { content }
      }
    }
    let page = try await TestPage { Tally(id: "a").modifier(Folding()) }
    #expect(page.text == "")
    try await page.click("hr")
    try await page.click("#a")
    #expect(page.text == "a=1")
  }

  @Test func theContentsOfTwoModifiersCanShareAPlace() async throws {
    struct Either: ViewModifier {
      let other: Content
      func body(content: Content) -> some View { Stages(content, other) { $0 } }
    }
    struct Outer: ViewModifier {
      func body(content: Content) -> some View { Tally(id: "a").modifier(Either(other: content)) }
    }
    let page = try await TestPage { ForEach(0..<2) { "\($0)" }.modifier(Outer()) }
    try await page.click("#next")
    #expect(page.text == "01")
  }

  @Test func aWriteFromAnotherThreadIsReportedAndStillLands() async throws {
    struct Stray: View {
      @State var count = 0
      var body: some View {
        button { "\(count)" }.on(.click) {
          let binding = Confined($count)
          await offload { binding.value.wrappedValue = 5 }
        }
      }
    }
    let page = try await TestPage { Stray() }
    await expectFailure("Stray", "off its event loop") { try await page.click("button") }
    #expect(page.text == "5")
  }
}
