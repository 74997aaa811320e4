import Weft

/// A field under its label. Weft puts the field's message after it.
struct Labeled<Content: View>: View {
  let title: String
  let id: String
  let content: Content

  /// `content` gets the attribute that ties the field to the label.
  init(_ title: String, id: String, @ViewBuilder content: (HTMLAttribute) -> Content) {
    self.title = title
    self.id = id
    self.content = content(.id(id))
  }

  var body: some View {
    div(.class("field")) {
      label(.for(id)) { title }
      content
    }
  }
}
