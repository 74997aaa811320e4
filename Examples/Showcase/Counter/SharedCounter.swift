import Weft

/// One number for every tab on this node.
struct SharedCounter: View {
  let count: Shared<Int>

  var body: some View {
    main {
      header(.class("demo-heading")) {
        h1 { "Shared counter" }
        p { "Every tab shows the same number. Open a second one." }
      }
      section(.class("card counter")) {
        SharedReader(count) { count in output(.id("count")) { "\(count)" } }
        div(.class("buttons")) {
          button(.id("increment"), .class("button primary")) { "Add" }
            .on(.click) { count.update { $0 += 1 } }
        }
      }
    }
    .navigationTitle("Shared counter · Weft")
  }
}
