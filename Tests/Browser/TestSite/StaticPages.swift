import Weft

struct StaticPages: Routes {
  var routes: some Routes {
    Route(.get, "/static/document") { _ in
      .html(
        unsafe: try Letter().renderDocument(title: "Grüße", language: "de") {
          $0.greeting = "Hallo"
        })
    }
    Page("/static/inert") { Notice() }
    Page("/static/live") {
      Tally(id: "tally")
      a(.href("/static/inert")) { "Inert" }
    }
    Page("/static/moved") { _ -> String in throw Redirect(to: "/static/inert", flash: "Moved") }
  }
}

private struct Letter: View {
  @Environment(\.greeting) private var greeting
  @State private var name = "Zoë <b>"

  var body: some View {
    h1 { Text("\(greeting), \(name)") }
    input(.aria("label", "Name")).bind($name)
    Tally(id: "tally")
  }
}

private struct Notice: View {
  @Environment(\.flash) private var flash

  var body: some View {
    h1 { flash ?? "Inert" }
    a(.href("/static/live")) { "Live" }
  }
}
