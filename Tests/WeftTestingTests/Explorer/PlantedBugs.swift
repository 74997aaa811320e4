import WeftTesting

@testable import TestSupport

/// The kinds of bug that the explorer has to find. Each has a page in ``Buggy``.
enum PlantedBug: CaseIterable {
  case awkwardText, emptyList, duplicateKey, staleView, lostState, unnamedControl, secondTab,
    lateTimer, back, race
}

/// A small site, with one bug on a page that is a link away.
struct Buggy: App {
  var bug = PlantedBug.awkwardText
  var isMended = false
  private let stock = Shared(1)
  private let draft = Shared<String?>("Draft")

  var routes: some Routes {
    Page("/") {
      Tally()
      a(.href("/about")) { "About" }
      a(.href("/work")) { "Work" }
    }
    Page("/about") { a(.href("/")) { "Home" } }
    Page("/work") { _ in
      if bug == .back, draft.value == nil, !isMended { throw Mishap() }
      return work
    }
    Page("/sent") { "Sent" }
  }

  @ViewBuilder private var work: some View {
    switch bug {
    case .awkwardText: Greeting(isMended: isMended)
    case .emptyList: Stack(isMended: isMended)
    case .duplicateKey: Tags(isMended: isMended)
    case .staleView: Prices(isMended: isMended)
    case .lostState: Basket(isMended: isMended)
    case .unnamedControl: Sizes(isMended: isMended)
    case .secondTab: LastTicket(stock: stock, isMended: isMended)
    case .lateTimer: UndoToast(isMended: isMended)
    case .back:
      button { "Send" }.on(.click) {
        draft.update { $0 = nil }
        throw Redirect(to: "/sent")
      }
    case .race: Slides(isMended: isMended)
    }
  }
}

extension Buggy {
  init(_ bug: PlantedBug, isMended: Bool = false) {
    self.init()
    self.bug = bug
    self.isMended = isMended
  }
}

private struct Greeting: View {
  let isMended: Bool
  @State var text = ""

  var body: some View {
    input(.aria("label", "Name"), .value(text)).on(.input) { text = $0.value }
    button { "Greet" }.on(.click) {
      let isPlain = text.allSatisfy { $0.isLetter || $0.isNumber || $0 == " " }
      if !isPlain, !isMended { throw Mishap() }
    }
  }
}

private struct Stack: View {
  let isMended: Bool
  @State var items = [1, 2]

  var body: some View {
    p { "\(items)" }
    button { "Pop" }.on(.click) { if !isMended || !items.isEmpty { items.removeLast() } }
  }
}

private struct Tags: View {
  let isMended: Bool
  @State var tags: [String] = []

  var body: some View {
    form {
      input(.name("tag"), .aria("label", "Tag"))
      button { "Add tag" }
    }
    .on(.submit) { form in
      let tag = form["tag"] ?? ""
      if !isMended || !tags.contains(tag) { tags.append(tag) }
    }
    ul { ForEach(tags, id: \.self) { tag in li { tag } } }
  }
}

private struct Prices: View {
  private struct Row: View, Equatable {
    let name: String
    let isInCents: Bool
    let isMended: Bool

    static func == (lhs: Self, rhs: Self) -> Bool {
      lhs.name == rhs.name && (!lhs.isMended || lhs.isInCents == rhs.isInCents)
    }

    var body: some View { p { "\(name) \(isInCents ? "200" : "2")" } }
  }

  let isMended: Bool
  @State var isInCents = false

  var body: some View {
    Toggle("In cents", isOn: $isInCents)
    Row(name: "Milk", isInCents: isInCents, isMended: isMended)
  }
}

private struct Basket: View {
  let isMended: Bool
  @State var count = 0
  @State(saved: false) var unsavedCount = 0

  var body: some View {
    p { "\(count + unsavedCount) in the basket" }
    button { "Buy" }.on(.click) { if isMended { count += 1 } else { unsavedCount += 1 } }
  }
}

private struct Sizes: View {
  let isMended: Bool
  @State var size = "Small"

  var body: some View {
    Picker("Size", selection: $size) {
      ForEach(["Small", "Large"], id: \.self) { Text($0).tag($0) }
    }
    if size == "Large" {
      button(.aria("label", isMended ? "Reset" : nil)) { img(.src("/x.svg"), .alt("")) }.on(.click)
      { size = "Small" }
    }
  }
}

/// Whether a ticket is left is looked up only when the page opens.
private struct LastTicket: View {
  let stock: Shared<Int>
  let isMended: Bool
  @State var wasLeft: Bool

  init(stock: Shared<Int>, isMended: Bool) {
    self.stock = stock
    self.isMended = isMended
    _wasLeft = State(initialValue: stock.value > 0, saved: false)
  }

  var body: some View {
    SharedReader(stock) { left in p { "\(left) left" } }
    button { "Book" }.on(.click) {
      stock.update { if isMended ? $0 > 0 : wasLeft { $0 -= 1 } }
      wasLeft = false
    }
  }
}

private struct UndoToast: View {
  let isMended: Bool
  @State var deleted: String?
  @Environment(\.clock) var clock

  var body: some View {
    button { "Delete" }.on(.click) {
      guard deleted == nil else { return }
      deleted = "Milk"
      try await clock.sleep(for: .seconds(1))
      if deleted == nil, !isMended { throw Mishap() }
      deleted = nil
    }
    if deleted != nil { button { "Undo" }.on(.click) { deleted = nil } }
  }
}

/// Hiding the button at the end does not stop a click that is on its way.
private struct Slides: View {
  let isMended: Bool
  @State var index = 0

  var body: some View {
    p { "Slide \(index)" }
    button(.attribute("hidden", index == 1 ? "" : nil)) { "Next" }.on(.click) {
      if index == 1, !isMended { throw Mishap() }
      index = 1
    }
    button { "Start again" }.on(.click) { index = 0 }
  }
}
