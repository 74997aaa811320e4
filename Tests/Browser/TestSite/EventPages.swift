import Weft

/// Lists each event that reaches the server.
struct Events: View {
  private struct Pick: Decodable { let ids: [Int] }

  @State private var seen: [String] = []
  @State private var isStyled = false
  @State private var gate: CheckedContinuation<Void, Never>?

  var body: some View {
    div {
      button(.id("bubbles")) { "Bubbles" }.on(.click) { note("inner") }
        .on(.doubleClick) { note("double") }
      a(.id("stops"), .href("/nowhere")) { "Stops" }
        .on(.click.preventingDefault().stoppingPropagation()) { note("link") }
    }.on(.click) { note("outer") }

    input(.id("keys")).on(.focus) { note("focus") }.on(.blur) { note("blur") }
      .on(.keyDown(.enter)) { note("enter") }
      .on(.keyDown("K", modifiers: [.control, .shift]).preventingDefault()) {
        note("\($0.key.name) \($0.modifiers == [.control, .shift])")
      }
      .on(.keyUp(.space)) { note("space") }.on(.keyDown("!")) { note("bang") }

    form {
      input(.id("text"), .name("action")).on(.input) { note("input \($0.value)") }
      input(.id("box"), .type(.checkbox), .name("box")).on(.change) { note("box \($0.isChecked)") }
      select(.name("many"), .multiple()) { ForEach(1..<4) { number in option { "\(number)" } } }
        .on(.change) { note("many \($0.values)") }
      button(.id("send"), .name("by"), .value("me")) { "Send" }
    }.on(.submit) {
      note("submit \($0["action"] ?? "-") \($0.values(for: "many")) \($0["by"] ?? "-")")
    }

    div(.id("pad"), .style("height", "50px")).on(.pointerDown) { note("down \($0.x) \($0.y)") }
      .on(.custom("app:pick", detail: Pick.self)) { note("pick \($0.ids)") }

    button(.id("slow")) { "Slow" }.on(.click) { await withCheckedContinuation { gate = $0 } }
    button(.id("finish")) { "Finish" }.on(.click) { gate.take()?.resume() }
    button(.id("style")) { "Style" }.on(.click) { isStyled.toggle() }
    if isStyled { EmptyView().navigationTitle("Red <b>").stylesheet("/red.css") }

    ol { ForEach(seen.indices) { index in li { seen[index] } } }
  }

  private func note(_ event: String) {
    seen.append(event)
  }
}
