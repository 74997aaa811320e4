import Weft

/// Puts the text of `?text=`, or of the field, in each kind of place.
struct TextPages: Routes {
  var routes: some Routes {
    Page("/text") { AwkwardText(text: try $0.query("text") ?? "") }
  }
}

private struct AwkwardText: View {
  @State var text: String
  @State private var submitted = ""
  @State private var isBusy = false

  var body: some View {
    textarea(.id("source")).on(.input) { text = $0.value }
    main {
      places
      div { places }.key(text)
      svg { SVG.g { SVG.style { text } }.clientOwned() }.key(text)
    }
    .navigationTitle(text)

    form {
      fieldset(.disabled(isBusy)) {
        select(.name("choice")) { option { " \(text) " } }
        input(.name("box"), .type(.checkbox), .checked(), .value(text))
        button(.id("send"), .name("by"), .value("button")) { "Send" }.on(.click) { isBusy = true }
      }
    }
    .on(.submit) { form in submitted = ["choice", "box", "by"].filter { form[$0] != nil }.joined() }
    output { submitted }
  }

  @ViewBuilder private var places: some View {
    p(.title(text), .style("--a", text), .style("z-index", "7")) { text }
    textarea { text }
    a(.href(text))
    svg {
      SVG.title { text }
      SVG.a(.attribute("xlink:href", text)) { SVG.animate(.attribute("to", text)) }
    }
    script(.attribute("type", "application/json")) { text }
    style(.attribute("media", "not all")) { text }
  }
}
