import Weft

/// The front page, with a card for each demo.
struct IndexPage: View {
  var body: some View {
    main {
      header(.class("hero")) {
        h1 {
          "Live pages, "
          em { "written in Swift" }
        }
        p { "State stays on the server. Events go up a socket, and small patches come back." }
      }
      div(.class("demos")) {
        ForEach(Demo.allCases, id: \.self) { demo in
          a(.class("card"), .href(demo.path)) {
            h2 { demo.title }
            code { demo.feature }
            p { demo.summary }
          }
        }
      }
    }
  }
}
