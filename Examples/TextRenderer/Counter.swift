import Weft

/// Knows nothing of its renderer, so a `Page` could show it too.
struct Counter: Component {
  struct Model: Codable { var count = 0 }

  let step: Int
  @State var state = Model()

  var body: some View {
    VStack {
      HStack(spacing: 8) {
        Text("Count: \(state.count)")
        Button("Add") { setState { $0.count += step } }
      }
      if state.count != 0 {
        Button("Reset") { setState { $0.count = 0 } }
      }
    }
  }
}
