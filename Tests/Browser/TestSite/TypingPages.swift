import Weft

struct TypingPages: Routes {
  var routes: some Routes {
    Page("/typing/texts") { TypedTexts() }
    Page("/typing/refusals") { Refusals() }
    Page("/typing/menu") { ChangingMenu() }
    Page("/typing/paces") { PacedFields() }
    Route(.get, "/typing/last-word") { _ in .text(PacedFields.lastWord.withLock { $0 }) }
    Page("/typing/submits") { Submits() }
    Page("/typing/shortcuts") { WindowKeys() }
  }
}

/// Fields that the server echoes or reformats, each beside what it holds.
private struct TypedTexts: View {
  @State private var name = ""
  @State private var card = ""
  @State private var note = ""
  @State private var title = ""
  @State private var secret = ""
  @State private var amount = 5.0

  var body: some View {
    form {
      input(.id("name"), .value(name)).on(.input) { name = $0.value }
      textarea(.id("note")) { note }.on(.input) { note = $0.value.uppercased() }
      input(.id("card"), .value(card)).on(.input) { card = grouped($0.value) }
      input(.id("title"), .value(title)).on(.change) { title = $0.value.uppercased() }
      input(.id("secret"), .type(.password), .attribute("value", nil))
        .on(.input) { secret = $0.value }
      input(.id("amount"), .type(.number), .step("any"), .value(amountText))
        .on(.input) { amount = Double($0.value) ?? amount }
      button(.id("reset"), .type(.reset)) { "Reset" }
    }
    output(.id("name-echo")) { name }
    output(.id("note-echo")) { note }
    output(.id("card-echo")) { card }
    output(.id("title-echo")) { title }
    output(.id("secret-echo")) { secret }
    output(.id("amount-echo")) { amountText }
    Tally(id: "tally")
  }

  private var amountText: String { Int(exactly: amount).map(String.init) ?? "\(amount)" }

  private func grouped(_ text: String) -> String {
    text.filter(\.isNumber).enumerated()
      .map { $0 > 0 && $0.isMultiple(of: 4) ? " \($1)" : "\($1)" }.joined()
  }
}

/// Controls whose handlers refuse some or all edits.
private struct Refusals: View {
  private static let sizes = ["s", "m", "l", "sold-out"]
  @State private var size = "s"
  @State private var gift = "none"

  var body: some View {
    input(.id("text"), .value("fixed")).on(.input) {}
    textarea { "fixed" }.on(.input) {}
    input(.id("free")).on(.input) {}
    input(.id("box"), .type(.checkbox), .checked(false)).on(.change) {}
    input(.id("gift"), .type(.checkbox), .value("wrap"), .checked(gift == "wrap"))
      .on(.change) { gift = $0.isChecked ? $0.value : "none" }
    ForEach(Self.sizes, id: \.self) { each in
      input(.id(each), .type(.radio), .name("size"), .value(each), .checked(size == each))
        .on(.change) { if $0.value != "sold-out" { size = $0.value } }
    }
    select(.id("one")) { ForEach(0..<3) { row in option(.selected(row == 1)) { "\(row)" } } }
      .on(.change) {}
    select(.id("many"), .multiple(), .attribute("value", nil)) {
      ForEach(0..<3) { row in option { "\(row)" } }
    }.on(.change) {}
    output { "\(size) \(gift)" }
    Tally(id: "tally")
  }
}

/// A select whose options come, go and move with each step.
private struct ChangingMenu: View {
  private static let menus = [["a", "b", "c"], ["x", "c", "b", "a"], ["b", "y", "x"]]
  @State private var choice = "a"

  var body: some View {
    Stepper { step in
      select {
        ForEach(Self.menus[step % 3], id: \.self) { each in
          option(.selected(each == choice)) { each }
        }
      }.on(.change) { choice = $0.value }
    }
    output { choice }
    Tally(id: "tally")
  }
}

/// Lists the paced events that reach the server. An hour never passes in a test.
private struct PacedFields: View {
  static let lastWord = Locked("")
  private static let hour = Duration.seconds(3600)

  @State private var seen: [String] = []
  @State private var text = ""
  @State private var isShown = true

  var body: some View {
    form {
      input(.id("held"), .value(text)).on(.input.paced(.debounce(Self.hour))) { field in
        text = field.value
        seen.append("held \(text)")
        Self.lastWord.withLock { $0 = field.value }
      }
    }.on(.submit) { seen.append("submit \(text)") }
    input(.id("debounced"))
      .on(.input.paced(.debounce(.milliseconds(200)))) { seen.append($0.value) }
    input(.id("throttled"))
      .on(.input.paced(.throttle(.milliseconds(200)))) { seen.append($0.value) }
    if isShown {
      input(.id("passing")).on(.input.paced(.debounce(Self.hour))) { seen.append($0.value) }
    }
    button(.id("hide")) { "Hide" }.on(.click) { (isShown, text) = (false, "hidden") }
    ol { ForEach(seen.indices) { index in li { seen[index] } } }
    Tally(id: "tally")
  }
}

/// Forms whose handlers wait for a click on `#finish`, with fields that hide a form's members.
private struct Submits: View {
  private static let names = [
    "id", "action", "submit", "reset", "name", "method", "elements", "length", "matches",
    "closest", "remove", "children", "attributes", "style",
  ]
  @State private var seen: [String] = []
  @State private var gates: [CheckedContinuation<Void, Never>] = []

  var body: some View {
    form(.id("order")) { button(.id("send")) { "Send" } }.on(.submit) { await wait("order") }
    form {
      ForEach(Self.names, id: \.self) { input(.name($0)) }
      button(.id("add")) { "Add" }
    }.on(.submit.resettingForm()) { fields in
      await wait(Self.names.compactMap { fields[$0] }.joined())
    }
    button(.id("slow")) { "Slow" }.on(.click) { await wait("slow") }
    button(.id("finish")) { "Finish" }.on(.click) {
      while let gate = gates.popLast() { gate.resume() }
    }
    ol { ForEach(seen.indices) { index in li { seen[index] } } }
    Tally(id: "tally")
  }

  private func wait(_ note: String) async {
    seen.append(note)
    await withCheckedContinuation { gates.append($0) }
  }
}

/// Shortcuts that last until Escape.
private struct WindowKeys: View {
  @State private var seen: [String] = []
  @State private var isListening = true

  var body: some View {
    input()
    if isListening {
      div { button(.id("inside")) { "Inside" } }
        .on(.keyDown("k", modifiers: .control).onWindow().preventingDefault()) {
          seen.append("search")
        }
        .on(.keyDown("j").onWindow()) { seen.append("next") }
        .on(.keyDown("x")) { seen.append("local") }
        .on(.keyDown(.escape).onWindow()) { isListening = false }
    }
    ol { ForEach(seen.indices) { index in li { seen[index] } } }
    Tally(id: "tally")
  }
}
