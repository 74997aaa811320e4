import Foundation
import Testing

@testable import TestSupport
@testable import WeftApp
@testable import WeftTesting

/// An app whose one page is `content`, so that a test can deploy one view in place of another.
struct Release<Content: View>: App {
  private var content: (@Sendable () -> Content)?

  init() {}

  init(@ViewBuilder _ content: @escaping @Sendable () -> Content) {
    self.content = content
  }

  var routes: some Routes { Page("/") { content?() } }
}

/// Views are known by their names without their generic arguments, so each `Model` is a release.
private struct Editor<Model: Codable>: View {
  @State var model: Model
  var edit: (inout Model) -> Void = { _ in }

  var body: some View {
    button { "Edit" }.on(.click) { edit(&model) }
    p { "\(model)" }
  }
}

private struct Keeper<Model: Codable>: View {
  @AppStorage var model: Model
  let edit: (inout Model) -> Void

  init(_ initial: Model, edit: @escaping (inout Model) -> Void = { _ in }) {
    _model = AppStorage(wrappedValue: initial, "model")
    self.edit = edit
  }

  var body: some View {
    button { "Edit" }.on(.click) { edit(&model) }
    p { "\(model)" }
  }
}

private struct Line<Number: Codable>: Codable, CustomStringConvertible {
  var quantity: Number
  var description: String { "\(quantity)" }
}

private struct Seat<Marker>: Codable, CustomStringConvertible {
  enum Role: String, Codable { case admin, viewer }

  var quantity = 0
  var places = 1
  var role = Role.viewer
  var description: String { "\(quantity) \(places) \(role)" }
}

extension Seat: SavedDefaults where Marker == Bool {
  static var savedDefaults: Self { Self() }
}

private struct Approval: View {
  let name: String
  @State var isApproved = false

  var body: some View {
    button(.id(name)) { "\(name) \(isApproved)" }.on(.click) { isApproved = true }
  }
}

private struct Unnamed: View {
  @State var isApproved = false

  var body: some View { button { "\(isApproved)" }.on(.click) { isApproved = true } }
}

private struct Everything: Codable, Equatable {
  enum Shape: Codable, Equatable {
    case dot
    case line(length: Double, label: String?)
  }

  var note: String? = "default"
  var small: Int8? = 1
  var scores = ["kept": 1, "dropped": 2]
  var byNumber: [Int: [Shape]] = [:]
  var shape = Shape.dot
  var tags: Set<String> = ["a"]
  var numbers: [Double] = []
  var (largest, least) = (UInt64.max, Int.min)
  var (date, price, ratio) = (Date(timeIntervalSince1970: 0.123), Decimal(1) / 3, Float(0.1))
  var (id, bytes, url) = (UUID(), Data([0, 255]), URL(string: "https://example.org/a"))
}

@Suite(.hidesExpectedFailures) struct DeployTests {
  private func edited(_ view: @escaping @Sendable () -> some View) async throws -> TestPage {
    let page = try await TestPage(Release(view), at: "/")
    try await page.click(button: "Edit")
    return page
  }

  @Test func aNewPropertyTakesItsDeclaredDefault() async throws {
    let page = try await edited { Editor(model: Line(quantity: 0)) { $0.quantity = 5 } }
    try await page.restart(into: Release { Editor(model: Seat<Void>()) })
    #expect(try page.find("p").text == "5 1 viewer")
    #expect(page.savingProblems.isEmpty && !page.wasToldOfLoss)
  }

  @Test func anElementsNewPropertyComesFromItsSampleOrElseDoesNotFit() async throws {
    let page = try await edited { Editor(model: [Line<Int>]()) { $0 = [Line(quantity: 5)] } }
    try await page.restart(into: Release { Editor(model: [Seat<Void>]()) })
    #expect(try page.find("p").text == "[]")
    #expect(page.wasToldOfLoss)
    #expect(page.savingProblems.map { $0.description.contains("Editor.model") } == [true])

    // The visitor has done nothing since, so the fix finds the old state.
    try await page.passSavingTime(.seconds(30))
    try await page.restart(into: Release { Editor(model: [Seat<Bool>]()) })
    #expect(try page.find("p").text == "[5 1 viewer]")
  }

  @Test func aNumberFollowsItsTypeOnlyIfNothingIsLost() async throws {
    let page = try await edited { Editor(model: [Line<Int>]()) { $0 = [Line(quantity: 4)] } }
    try await page.restart(
      into: Release { Editor(model: [Line<Decimal>]()) { $0[0].quantity /= 8 } })
    #expect(try page.find("p").text == "[4]" && !page.wasToldOfLoss)
    try await page.click(button: "Edit")
    try await page.restart(into: Release { Editor(model: [Line<Double>]()) })
    #expect(try page.find("p").text == "[0.5]" && !page.wasToldOfLoss)
    try await page.restart(into: Release { Editor(model: [Line<Int>]()) })
    #expect(try page.find("p").text == "[]" && page.wasToldOfLoss)
  }

  @Test func aPageViewWritesNothingToAppStorage() async throws {
    let store = ProbedStore()
    let first = Release { Keeper([Line<Int>]()) { $0 = [Line(quantity: 5)] } }
    let page = try await TestPage(first, at: "/") { $0.sessionStore = store }
    try await page.click(button: "Edit")
    try await page.restart(into: Release { Keeper([Seat<Bool>]()) })
    try await page.reload()
    #expect(try page.find("p").text == "[5 1 viewer]")
    try await page.restart()
    #expect(!store.history.contains("viewer"))
  }

  @Test func aRollbackCarriesAlongCasesAndPropertiesThatItDoesNotKnow() async throws {
    enum Old: String, Codable { case paid, open }
    enum New: String, Codable { case paid, open, disputed }
    struct Bill<Status: Codable>: Codable, CustomStringConvertible {
      var id: Int
      var status: Status
      var description: String { "\(id) \(status)" }
    }
    struct NotedBill: Codable, CustomStringConvertible {
      var id: Int
      var status: New
      var note: String?
      var description: String { "\(id) \(status) \(note ?? "-")" }
    }
    let new: @Sendable () -> Keeper<[NotedBill]> = {
      Keeper([]) {
        $0 = [.init(id: 1, status: .disputed), .init(id: 2, status: .open, note: "call")]
      }
    }
    let page = try await edited(new)
    try await page.restart(
      into: Release {
        Keeper([Bill<Old>]()) {
          $0[0].status = .paid
          $0.append(Bill(id: 3, status: .open))
        }
      })
    #expect(try page.find("p").text == "[2 open]")
    #expect(page.savingProblems.map { $0.description.contains(#"@AppStorage("model")"#) } == [true])
    try await page.click(button: "Edit")
    try await page.restart(into: Release(new))
    #expect(try page.find("p").text == "[1 disputed -, 2 paid call, 3 open -]")
  }

  @Test func aKeyWhoseTypeChangesKeepsBothValues() async throws {
    let page = try await edited { Keeper("") { $0 = "red" } }
    try await page.restart(into: Release { Keeper([Int]()) { $0.append(1) } })
    try await page.click(button: "Edit")
    try await page.restart(into: Release { Keeper("") })
    #expect(try page.find("p").text == "red")
    try await page.restart(into: Release { Keeper([Int]()) })
    #expect(try page.find("p").text == "[1]")
  }

  @Test func anOlderShapeIsMigrated() async throws {
    struct Tags: View {
      @AppStorage("model", migrating: { (old: String) in [old] }) var tags: [String] = []
      var body: some View { button { "\(tags)" }.on(.click) { tags.append("blue") } }
    }
    let page = try await edited { Keeper("") { $0 = "red" } }
    try await page.restart(into: Release { Tags() })
    try await page.click("button")
    try await page.restart()
    #expect(page.text == #"["red", "blue"]"# && page.savingProblems.isEmpty)
    try await page.restart(into: Release { Keeper("") })
    #expect(try page.find("p").text == "red")
  }

  @Test func stateFollowsItsViewWhenSiblingsMoveOrComeOrAreWrapped() async throws {
    let first = Release {
      Approval(name: "refund")
      Approval(name: "payout")
    }
    let page = try await TestPage(first, at: "/")
    try await page.click("#refund")
    try await page.restart(
      into: Release {
        Approval(name: "payout")
        Approval(name: "refund")
      })
    #expect(page.text == "payout false refund true")
    try await page.restart(
      into: Release {
        if Bool("true") == true { Approval(name: "fee") }
        Approval(name: "payout")
        if Bool("true") == true { Approval(name: "refund") }
      })
    #expect(page.text == "fee false payout false refund true")
    #expect(page.savingProblems.isEmpty && !page.wasToldOfLoss)

    try await page.restart(
      into: Release {
        Approval(name: "fee")
        Approval(name: "payout")
        Approval(name: "bonus")
      })
    #expect(page.text == "fee false payout false bonus false")
    #expect(page.wasToldOfLoss)
  }

  @Test func viewsThatNothingTellsApartStartFreshWhenOneIsAdded() async throws {
    let page = try await TestPage(
      Release {
        div(.id("first")) { Unnamed() }
        Unnamed()
      }, at: "/")
    try await page.click("#first button")
    try await page.restart()
    #expect(page.text == "true false")
    try await page.restart(
      into: Release {
        Unnamed()
        Unnamed()
        Unnamed()
      })
    #expect(page.text == "false false false" && page.wasToldOfLoss)
  }

  @Test func viewsWhosePropsCannotBeReadKeepTheirStateOnlyInTheSameBuild() async throws {
    struct Step: View {
      let name: () -> String
      @State var isDone = false
      var body: some View { button(.id(name())) { "\(isDone)" }.on(.click) { isDone = true } }
    }
    func release(_ first: String, _ second: String) -> some App {
      Release {
        Step { first }
        Step { second }
      }
    }
    let page = try await TestPage(release("a", "b"), at: "/")
    try await page.click("#a")
    try await page.restart()
    #expect(page.text == "true false")
    try await page.restart(into: release("b", "a"))
    #expect(page.text == "false false" && page.wasToldOfLoss)
  }

  @Test func stateFollowsAnIDOrACaseWhileOtherPropsChange() async throws {
    enum Kind {
      case refund(Int)
      case payout(Int)
    }
    struct Step: View {
      var kind = Kind.refund(0)
      var orderID = 0
      let amount: Int
      @State var isDone = false
      var body: some View { button { "\(isDone)" }.on(.click) { isDone = true } }
    }
    func release(_ steps: [(Kind, Int)], amount: Int) -> some App {
      Release {
        div(.id("first")) { Step(kind: steps[0].0, orderID: steps[0].1, amount: amount) }
        Step(kind: steps[1].0, orderID: steps[1].1, amount: amount)
      }
    }
    for steps in [[(Kind.refund(1), 0), (.payout(1), 0)], [(.refund(1), 1), (.refund(1), 2)]] {
      let page = try await TestPage(release(steps, amount: 5), at: "/")
      try await page.click("#first button")
      try await page.restart(into: release(steps.reversed(), amount: 6))
      #expect(page.text == "false true")
    }
  }

  @Test func aModelsPropertyThatIsRenamedDoesNotTurnIntoItsDefault() async throws {
    struct Old: Codable { var amount = 0, step = 0 }
    struct New: Codable { var total = 0, step = 0 }
    let page = try await edited { Editor(model: Old()) { $0 = Old(amount: 1159, step: 3) } }
    try await page.restart(into: Release { Editor(model: New()) })
    #expect(try page.find("p").text == "New(total: 0, step: 0)" && page.wasToldOfLoss)
  }

  @Test func anObjectCarriesWhatItsClassHasLostAndRefusesWhatSeemsRenamed() async throws {
    struct Visit<Model: Stepping>: View {
      @State var model = Model()
      var body: some View { button { model.text }.on(.click) { model.advance() } }
    }
    let page = try await TestPage(Release { Visit<WithAmount>() }, at: "/")
    try await page.click("button")
    try await page.restart(into: Release { Visit<WithoutAmount>() })
    try await page.click("button")
    try await page.restart(into: Release { Visit<WithAmount>() })
    #expect(page.text == "2 1159")
    try await page.restart(into: Release { Visit<WithTotal>() })
    #expect(page.text == "0 0" && page.wasToldOfLoss)
  }

  @Test func aKeptSampleFailsTheReleaseThatCannotOpenIt() async throws {
    let folder = ScratchFolder()
    let file = folder.file("order.json")
    let page = try await edited { Editor(model: [Line<Int>]()) { $0 = [Line(quantity: 5)] } }
    try FileManager.default.moveItem(
      atPath: folder.save(await page.sample().json()), toPath: file.path)

    let fitting = try await TestPage(Release { Editor(model: [Seat<Bool>]()) }, at: "/")
    #expect(try await fitting.expectSavedState(opens: file.path).find("p").text == "[5 1 viewer]")
    let breaking = try await TestPage(Release { Editor(model: [Seat<Void>]()) }, at: "/")
    await expectFailure("Editor.model") { try await breaking.expectSavedState(opens: file.path) }
  }

  @Test(arguments: [false, true])
  func theInitialValueAddsNothingToWhatWasSaved(lacksAProperty: Bool) throws {
    var value = Everything()
    (value.note, value.small, value.scores, value.tags) = (nil, nil, ["kept": 5], [])
    value.byNumber = [4: [.dot, .line(length: 1, label: nil)]]
    value.shape = .line(length: -.infinity, label: "\"é\u{0}")
    value.numbers = [0.1, 1e300, 9_007_199_254_740_994, 1e19]
    guard case .object(var fields) = try SavedValue(json: SavedValue(encoding: value).json()) else {
      throw CancellationError()
    }
    if lacksAProperty { fields["ratio"] = nil }
    #expect(Reading(.object(fields), over: Everything())?.value == value)
  }

  @Test func objectsThatReferToEachOtherFailToEncode() {
    final class Link: Codable { var next: Link? }
    let link = Link()
    link.next = link
    #expect(throws: EncodingError.self) { try SavedValue(encoding: link) }
    link.next = nil
  }
}

private protocol Stepping: AnyObject, Observable {
  init()
  var text: String { get }
  func advance()
}

@Observable private final class WithAmount: Stepping {
  var step = 0
  var amount = 0
  var text: String { "\(step) \(amount)" }
  func advance() { (step, amount) = (step + 1, 1159) }
}

@Observable private final class WithoutAmount: Stepping {
  var step = 0
  var text: String { "\(step)" }
  func advance() { step += 1 }
}

@Observable private final class WithTotal: Stepping {
  var step = 0
  var total = 0
  var text: String { "\(step) \(total)" }
  func advance() {}
}
