import Weft

/// A page whose files a test can change between two runs of the server.
struct AssetPages: Routes {
  let folder: String

  var routes: some Routes {
    StaticFiles("/public", folder: folder)
    Page("/assets") { AssetCounter().stylesheet("/public/page.css").stylesheet("/red.css") }
  }
}

private struct AssetCounter: View {
  @State private var count = 0

  var body: some View {
    button(.id("count")) { "\(count)" }.on(.click) { count += 1 }
      .head { script(.src("/public/scripts/app.js")) }
    if count > 0 { EmptyView().stylesheet("/public/late.css") }
  }
}
