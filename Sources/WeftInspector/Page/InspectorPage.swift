/// The list of tabs, beside the one that is chosen.
struct InspectorPage: View {
  /// What the inspector's script reports after posting a file.
  private struct Upload: Decodable {
    let id: String?
    let problem: String?
  }

  /// However busy the tabs are, the page catches up no more often than this.
  private static let refreshInterval = Duration.milliseconds(100)

  let library: Library

  @Environment(\.pathPrefix) private var pathPrefix
  @Environment(\.clock) private var clock
  @State private var listings: [Listing]
  /// The id of the chosen tab, or nil to show whichever is newest.
  @State private var chosenID: String?
  @State private var problem: String?

  init(library: Library) {
    self.library = library
    _listings = State(initialValue: library.listings)
  }

  var body: some View {
    let shown =
      listings.first { $0.id == chosenID } ?? listings.first { $0.status == .live }
      ?? listings.first

    div(.class("inspector")) {
      aside {
        h1 {
          "Weft "
          span { "Inspector" }
        }
        TabList(listings: listings, shownID: shown?.id) { chosenID = $0 }
        opener
      }
      HTML.main {
        if let shown {
          TabDetail(library: library, tab: shown) { chosenID = shown.id }.key(shown.id)
        } else {
          div(.class("welcome")) {
            h2 { "No tabs yet" }
            p { "Open a page of the app and it appears here, with all that it does." }
            a(.class("button primary"), .href("/"), .target("_blank")) { "Open the app" }
          }
        }
      }
    }
    .navigationTitle("Weft Inspector")
    .head {
      link(.rel("stylesheet"), .href("\(Inspector.path)/inspector.css"))
      script(.src("\(Inspector.path)/inspector.js"), .attribute("type", "module")) {}
    }
    .task {
      for await _ in library.changes {
        listings = library.listings
        try await clock.sleep(for: Self.refreshInterval)
      }
    }
  }

  private var opener: some View {
    footer {
      if let problem { p(.class("problem"), .role("alert")) { problem } }
      label(.class("button")) {
        "Open log…"
        input(.id("open"), .type(.file), .data("action", "\(pathPrefix)\(Inspector.path)/logs"))
          .on(.custom("upload", detail: Upload.self)) { upload in
            problem = upload.problem
            listings = library.listings
            chosenID = upload.id ?? chosenID
          }
      }
    }
  }
}
