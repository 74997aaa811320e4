import Weft

/// The frame around a demo: a heading and the page's title.
struct DemoPage<Content: View>: View {
  let demo: Demo
  let content: Content

  init(_ demo: Demo, @ViewBuilder content: () -> Content) {
    self.demo = demo
    self.content = content()
  }

  var body: some View {
    main {
      header(.class("demo-heading")) {
        h1 { demo.title }
        // The stylesheet fills this in from `data-weft`, which the client sets on `<html>`.
        span(.class("connection"))
        p { demo.summary }
      }
      content
    }
    .navigationTitle("\(demo.title) · Weft")
  }
}
