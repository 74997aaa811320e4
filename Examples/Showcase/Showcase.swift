import Weft

@main struct Showcase: App {
  var routes: some Routes { EmbeddedFile("/showcase.css", content: PackageResources.showcase_css) }
}
