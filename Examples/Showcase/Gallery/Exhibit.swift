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
    VStack(alignment: .leading, spacing: 16) {
      Text(title).font(.title3).accessibilityHeading(.h2)
      content
    }
    .padding(20)
    .frame(maxWidth: .infinity, alignment: .leading)
    .background(.surface, in: RoundedRectangle(cornerRadius: 16))
    .border(.separator)
  }
}
