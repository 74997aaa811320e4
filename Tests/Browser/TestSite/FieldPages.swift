import Weft

/// A field that the server rewrites in capitals.
struct Fields: View {
  @State private var text = ""

  var body: some View {
    input(.id("text"), .value(text)).on(.input) { text = $0.value.uppercased() }
    output { text }
    Tally(id: "tally")
    div(.style("height", "3000px"))
  }
}

/// Controls whose labels and values change, beside ones whose state the server sets.
struct Choices: View {
  var body: some View {
    Stepper { step in
      select(.id("free")) {
        ForEach(0..<3) { row in option(.value("\(row)-\(step)")) { "\(step)" } }
      }
      input(.id("free-box"), .type(.checkbox), .value("\(step)"))
      select(.id("set")) { ForEach(0..<3) { row in option(.selected(row == step)) { "\(row)" } } }
      input(.id("set-box"), .type(.checkbox), .checked(step == 0))
      textarea { "text \(step)" }
    }
  }
}

/// A field whose echoes each wait for a click on `#finish`.
struct SlowEcho: View {
  @State private var text = ""
  @State private var gates: [CheckedContinuation<Void, Never>] = []

  var body: some View {
    input(.value(text)).on(.input) { field in
      await withCheckedContinuation { gates.append($0) }
      text = field.value.uppercased()
    }
    output { text }
    button(.id("finish")) { "Finish" }.on(.click) { gates.removeFirst().resume() }
  }
}

/// Rows whose fields only their position tells apart.
struct Notes: View {
  let names: [String]
  @State private var changes: [String] = []

  var body: some View {
    ForEach(names, id: \.self) { name in
      input(.type(.checkbox)).on(.change) { changes.append(name) }
    }
    output { changes.joined(separator: " ") }
    Tally(id: "tally")
  }
}

/// What a patch must get as right as a parser does.
struct LateArrivals: View {
  private static let memberNames = ["remove", "matches", "closest", "children", "id", "append"]
  @State private var saved = ""

  var body: some View {
    input(.id("early")).on(.change) { saved = $0.value }
    output { saved }
    Stepper { step in
      form { ForEach(Self.memberNames, id: \.self) { input(.name($0)) } }.key(step / 2)
        .head {
          style { "body { color: blue; z-index: \(step) }" }
          link(.rel("stylesheet"), .href("/red.css"))
          if step > 0 { script(.src("/late.js")) }
        }
      if step > 0 {
        input(.id("late"), .autofocus())
        ForEach([150, 250], id: \.self) { input(.type(.range), .value("\($0)"), .max($0 + 50)) }
      }
    }
  }
}
