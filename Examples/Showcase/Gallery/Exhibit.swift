import Weft

/// One titled card of the gallery.
struct Exhibit<Content: View>: View {
  let title: String
  let content: Content

  init(_ title: String, @ViewBuilder content: () -> Content) {
    self.title = title
    self.content = content()
  }

  var body: some View {
    section {
      h2 { title }
      content
    }
  }
}
