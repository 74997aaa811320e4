import Weft

struct Counter: Component {
  struct Model: Codable { var count = 0 }

  let step: Int
  @State var state = Model()

  var body: some View {
    p { "Count: \(state.count)" }
    button { "Add \(step)" }.on(.click) { setState { $0.count += step } }
  }
}

@main struct CounterApp: App {
  var routes: some Routes {
    Page("/") { Counter(step: 1) }
  }
}
