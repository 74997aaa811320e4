import Foundation
import Testing
import WeftTesting

@testable import TestSupport

@Observable private final class Model {
  var title = "a"
  var count = 0
  var marks = ["x", "y"]
  @ObservationIgnored var unseen = 0
  let rerender = Rerender()

  init(_ made: (Model) -> Void = { _ in }) { made(self) }
}

private struct Title: View, Equatable {
  @Bindable var model: Model
  let journal: Journal

  var body: some View {
    journal.render("title")
    input(.id("title")).bind($model.title)
  }
}

private struct Number: View, Equatable {
  let journal: Journal
  @Environment(Model.self) var model

  var body: some View {
    journal.render("number")
    p { "\(model?.count ?? -1) \(model?.unseen ?? -1)" }
  }
}

private struct Screen: View {
  let journal: Journal
  @Coordinator var model: Model

  init(journal: Journal, made: @escaping (Model) -> Void = { _ in }) {
    self.journal = journal
    _model = Coordinator(wrappedValue: Model(made))
  }

  var body: some View {
    journal.render("screen")
    Title(model: model, journal: journal)
    Number(journal: journal).environment(model)
    button { "Add" }.on(.click) { model.count += 1 }
    button { "Step" }.on(.click) {
      model.unseen += 1
      model.rerender()
    }
  }
}

/// A counter that any thread may change.
private final class Shared: Observable, @unchecked Sendable {
  private let registrar = ObservationRegistrar()
  private let lock = NSRecursiveLock()
  private var stored = 0

  var value: Int {
    registrar.access(self, keyPath: \.value)
    return lock.withLock { stored }
  }

  func add() {
    lock.withLock { registrar.withMutation(of: self, keyPath: \.value) { stored += 1 } }
  }

  /// Adds on another thread, and waits for it.
  func addElsewhere() {
    let done = DispatchSemaphore(value: 0)
    Thread.detachNewThread {
      self.add()
      done.signal()
    }
    done.wait()
  }
}

@Suite struct CoordinatorTests {
  let journal = Journal()

  @Test func aChangeRendersOnlyTheViewsThatReadIt() async throws {
    let page = try await TestPage { Screen(journal: journal) }
    _ = journal.take()
    for count in 1...2 {
      try await page.click(button: "Add")
      #expect(try page.find("p").text == "\(count) 0")
      #expect(journal.take() == ["number"])
    }
  }

  @Test func aBindingWritesToTheObjectAndFollowsIt() async throws {
    var model: Model?
    let page = try await TestPage {
      Screen(journal: journal) { model = $0 }
      button { "Clear" }.on(.click) { model?.title = "none" }
    }
    try await page.type("Plans", into: "#title")
    #expect(model?.title == "Plans")
    try await page.click(button: "Clear")
    #expect(try page.find("#title").value == "none")
  }

  @Test func theObjectIsMadeOncePerIdentityAndFreedWithIt() async throws {
    var made = 0
    weak var model: Model?
    let page = try await TestPage {
      Stages(1, 1, 2, nil) { (key: Int?) in
        if let key { Screen(journal: journal) { (made, model) = (made + 1, $0) }.key(key) }
      }
    }
    _ = journal.take()
    try await page.click("#next")
    #expect(made == 1)
    #expect(journal.take() == ["screen"])
    try await page.click("#next")
    #expect(made == 2 && model != nil)
    try await page.click("#next")
    #expect(model == nil)
  }

  @Test func readsInRowsAndBranchesCount() async throws {
    struct Marks: View {
      @Coordinator var model = Model()
      var body: some View {
        ForEach(0..<2) { model.marks[$0] }
        if true as Bool { ForEach(0..<1) { _ in input().bind($model.title) } }
        hr(.id("mark")).on(.click) { model.marks[1] += "!" }
        hr(.id("name")).on(.click) { model.title = "b" }
      }
    }
    let page = try await TestPage { Marks() }
    try await page.click("#mark")
    try await page.click("#mark")
    #expect(page.text == "xy!!")
    try await page.click("#name")
    #expect(try page.find("input").value == "b")
  }

  @Test func theObjectCanAskForARender() async throws {
    let page = try await TestPage { Screen(journal: journal) }
    try await page.click(button: "Step")
    #expect(try page.find("p").text == "0 1")
  }

  @Test func aUnitCanHaveOne() async throws {
    struct Inner: Logic, Equatable {
      @Coordinator var model = Model()
      func render(in context: Context) -> (count: Int, add: () -> Void) {
        (model.count, { model.count += 1 })
      }
    }
    struct Outer: Logic {
      func render(in context: Context) -> [(count: Int, add: () -> Void)] {
        (0..<2).map { context.render(Inner(), key: $0) }
      }
    }
    let outer = try await TestLogic(Outer())
    for index in [0, 1, 0, 0, 1] { try await outer.act { $0[index].add() } }
    #expect(outer.rendering.map(\.count) == [3, 2])
  }

  @Test func changesFromAnotherThreadArriveEvenInTheMiddleOfARender() async throws {
    struct Watcher: View {
      @Coordinator var shared: Shared
      var body: some View {
        let value = shared.value
        let _ = value == 1 ? shared.addElsewhere() : ()
        "\(value)"
      }
    }
    let shared = Shared()
    let page = try await TestPage { Watcher(shared: shared) }
    shared.addElsewhere()
    try await page.settle()
    #expect(page.text == "2")

    for _ in 0..<4 { Thread.detachNewThread { for _ in 0..<500 { shared.add() } } }
    try await page.wait { page.text == "2002" }
  }

  @Test func theObjectHasAStablePath() {
    let scheduler = TestScheduler()
    let reconciler = scheduler.run {
      Reconciler(Screen(journal: journal), renderer: TestRenderer(), scheduler: scheduler) {
        Issue.record($0)
      }
    }
    #expect(reconciler.tree.statePaths.first == "Screen.model")
  }

  @Test func aPageThatOnlyHasAnObjectAsAPropTracksNothing() async throws {
    struct Reader: View {
      let model: Model
      var body: some View { button { "\(model.count)" }.on(.click) { model.count += 1 } }
    }
    let model = Model()
    let page = try await TestPage { Reader(model: model) }
    try await page.click("button")
    #expect(model.count == 1 && page.text == "0")
  }
}
