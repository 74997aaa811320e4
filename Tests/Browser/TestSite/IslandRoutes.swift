import Weft

/// Islands for the host in test_islands.py.
struct IslandRoutes: Routes {
  private struct Start: Decodable {
    let label: String
    let count: Int
  }

  private struct Nothing: Decodable {}

  var routes: some Routes {
    Island("counter") { (start: Start) in IslandCounter(name: start.label, count: start.count) }
    Island("form") { (_: Nothing) in IslandForm() }
    Island("services") { (_: Nothing) in Services() }
    Island("inbox") { (_: Nothing) in Inbox() }
    EmbeddedFile("/island.css", bytes: ".count { font-style: italic }".utf8)
    EmbeddedFile(
      "/island.js",
      bytes: """
        export function mount({ element }) {
          element.title = "hooked";
          return { teardown: () => (window.teardowns = (window.teardowns ?? 0) + 1) };
        }
        """.utf8)
  }
}

private struct IslandCounter: View {
  let name: String
  @State var count: Int
  @State var isAsking = false
  @Environment(\.navigate) private var navigate

  var body: some View {
    VStack(alignment: .leading) {
      p(.class("count")) { Text("\(name): \(count)") }
      HStack {
        Button("Add") { count += 1 }
        Button("Ask") { isAsking = true }
        Button("Leave") { navigate("/thanks") }
        button { "Mark" }.on(.click, .toggleClass("marked", on: "p"))
      }
      a(.href("/elsewhere")) { "Elsewhere" }
      div(.class("hooked")).hook("/island.js")
    }
    .sheet("Question", isPresented: $isAsking) { Button("Reset") { count = 0 } }
    .navigationTitle("Island").stylesheet("/island.css")
  }
}

private struct IslandForm: View {
  @State private var name = ""
  @State private var saved = ""

  var body: some View {
    form {
      input(.name("name")).bind($name.validated(.required))
      button { "Save" }
    }
    .bind($name) { saved = $0 }
    output { saved }
  }
}
