import Weft

/// Pages whose behaviour is the browser's own, for test_platform.py and test_arrivals.py.
struct PlatformPages: Routes {
  var routes: some Routes {
    Layout { content in
      a(
        .id("go"), .href("/platform/start"), .style("position", "fixed"), .style("right", "0"),
        .style("z-index", "1")
      ) { "Go" }
      main { content }.head { script(.src("/platform/elements.js")) }
    } routes: {
      Page("/platform/start") { h1 { "Start" } }
      Page("/platform/case/:name") { Case(name: try $0.parameter("name")) }
      Page("/platform/lazy") { rows.frame(height: 400) }
      Page("/platform/scaled") {
        div(.style("transform", "scale(0.6)"), .style("transform-origin", "0 0")) {
          rows.frame(height: 600)
        }
      }
      Page("/platform/paged") {
        PagedSource { (loaded: [Row]) in
          (loaded.count..<loaded.count + 50).map(Row.init)
        } content: { rows in
          List(rows) { Text("Row \($0.id)") }.frame(height: 400)
        }
      }
    }
    Layout { content in
      div(.id("pane"), .style("height", "400px"), .style("overflow", "auto")) { content }
    } routes: {
      Page("/platform/pane/:name") { request in
        let name = try request.parameter("name")
        return div {
          h1 { name }.on(.click) {}
          div(.style("height", "2800px")) {}
          a(.href("/platform/pane/b")) { "Next" }
          div(.style("height", "2800px")) {}
        }
      }
    }
    Page("/platform/live") { Live() }
    Page("/platform/names") { Names() }
    EmbeddedFile("/platform/elements.js", bytes: Self.elements.utf8)
    Route(.get, "/platform/films/:name") { _ in .text("No film") }
    EmbeddedFile("/platform/veto.js", bytes: Self.veto.utf8)
  }

  private var rows: some View { List(0..<100_000) { Text("Row \($0)") }.lazy() }

  private static let elements = """
    customElements.define("loud-button", class extends HTMLButtonElement {}, { extends: "button" });
    customElements.define("plain-card", class extends HTMLElement {});
    """

  private static let veto = """
    export function mount({ element }) {
      element.addEventListener("submit", (event) => {
        if (!window.vetoes) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      });
      element.dataset.ready = "";
    }
    """
}

private struct Row: Identifiable {
  let id: Int
}

private struct Case: View {
  let name: String

  var body: some View {
    h1 { name }.navigationTitle(name)
    button { "Makes the page live" }.on(.click) {}
    content
    div(.style("height", "2000px")) {}
    p(.id("end")) { "The end" }
    a(.name("legacy")) { "An old anchor" }
    p(.id("é è")) { "Accents" }
    input(.id("field"))
    details { p(.id("folded")) { "Folded" } }
    div(.id("box"), .style("height", "100px"), .style("overflow", "auto")) {
      div(.style("height", "900px")) {}
      p(.id("boxed")) { "In a box" }
    }
    div(.style("height", "2000px")) {}
  }

  @ViewBuilder private var content: some View {
    switch name {
    case "noscript": noscript { style { "h1 { color: rgb(255, 0, 0) }" } }
    case "is": button(.attribute("is", "loud-button")) { "Loud" }
    case "custom": element("plain-card") { "Card" }
    case "muted": video(.attribute("muted")) {}
    case "shadow": div { template(.attribute("shadowrootmode", "open")) { b { "Inside" } } }
    case "template": template { p { "Inert" } }
    case "autofocus": input(.id("first"), .autofocus())
    case "fields":
      input(.type(.checkbox), .checked())
      input(.type(.range), .value("150"), .max(200))
      textarea { "\nline" }
      select {
        option { "a" }
        option(.selected()) { "b" }
      }
    case "details": details(.attribute("open")) { summary { "Open" } }
    case "svg": svg { SVG.a(.attribute("xlink:href", "#end")) { SVG.circle(.attribute("r", "4")) } }
    case "markup": UnsafeHTML("<b>Bold</b><video muted></video>", in: div)
    case "editable": div(.attribute("contenteditable")) { "Text" }
    case "controls":
      Toggle("On", isOn: .constant(true))
      Slider("Level", value: .constant(3), in: 0...9)
    default: EmptyView()
    }
  }
}

private struct Live: View {
  @QueryParameter("q") private var query = ""
  @State private var note = ""
  @State private var edited = ""
  @State private var submits = 0
  @State private var film = "a"

  var body: some View {
    input(.id("query")).bind($query)
    details {
      summary { "More" }
      input(.id("note")).bind($note)
    }
    div(.id("editor"), .attribute("contenteditable")) {}.on(.input) { edited = $0.value }
    form { button { "Send" } }.hook("/platform/veto.js").on(.submit) { submits += 1 }
    video { source(.src("/platform/films/\(film).webm")) }
    button { "Other film" }.on(.click) { film = "b" }
    output { "\(note)|\(edited)|\(submits)|\(film)" }
  }
}

/// Has fields and pictures whose names hide members of their form and of the document.
private struct Names: View {
  private static let names = [
    "getAttribute", "hasAttribute", "setAttribute", "matches", "closest", "elements", "children",
    "childNodes", "firstChild", "nextSibling", "parentNode", "parentElement", "localName",
    "nodeName",
    "insertBefore", "remove", "reset", "submit", "id", "name", "action", "querySelector",
    "querySelectorAll", "addEventListener", "toggleAttribute", "contains", "length", "style",
    "title",
  ]

  @State private var count = 0

  var body: some View {
    ForEach(
      ["body", "head", "title", "activeElement", "createElement", "documentElement"], id: \.self
    ) {
      form(.name($0)) {}
    }
    form {
      ForEach(Self.names, id: \.self) { input(.name($0)) }
      button { "Send" }
      if count % 2 == 1 { p { "Odd" } }
    }
    .on(.submit.resettingForm()) { count += 1 }
    output { "\(count)" }.navigationTitle("\(count)")
  }
}
