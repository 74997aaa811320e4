import Weft

/// What the browser has told the server. Only this view renders again when that changes.
struct BrowserFacts: View {
  @Environment(\.viewportSize) private var viewport
  @Environment(\.colorScheme) private var colorScheme
  @Environment(\.locale) private var locale
  @Environment(\.timeZone) private var timeZone
  @State private var cardSize: Size?

  var body: some View {
    section(.class("card facts")) {
      h2 { "What your browser reports" }
      p { "Resize the window or switch to dark mode, and the server follows." }
      dl {
        fact("Viewport", id: "viewport", describe(viewport))
        fact("This card", id: "card-size", describe(cardSize))
        fact("Colour scheme", id: "scheme", colorScheme == .dark ? "Dark" : "Light")
        fact("Locale", id: "locale", locale.identifier)
        fact("Time zone", id: "zone", timeZone.identifier)
      }
    }
    .onResize { cardSize = $0 }
  }

  private func fact(_ name: String, id: String, _ value: String) -> some View {
    div {
      dt { name }
      dd(.id(id)) { value }
    }
  }

  private func describe(_ size: Size?) -> String {
    size.map { "\(Int($0.width)) × \(Int($0.height))" } ?? "…"
  }
}
