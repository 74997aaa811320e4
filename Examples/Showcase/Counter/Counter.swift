import Weft

/// A number and two buttons.
struct Counter: Component {
  struct Model: Codable { var count = 0 }

  @State var state = Model()

  var body: some View {
    section(.class("card counter")) {
      output(.id("count")) { "\(state.count)" }
      div(.class("buttons")) {
        button(.id("decrement"), .class("button")) { "Subtract" }
          .on(.click) { setState { $0.count -= 1 } }
        button(.id("increment"), .class("button primary")) { "Add" }
          .on(.click) { setState { $0.count += 1 } }
      }
    }
  }
}
