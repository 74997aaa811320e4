import WeftTesting

struct Oops: Error, Equatable {}

/// A button that shows how often it was clicked.
struct Tally: View {
  let id: String
  @State var count = 0

  var body: some View {
    button(.id(id)) { "\(id)=\(count)" }.on(.click) { count += 1 }
  }
}

/// Shows content for each of `values` in turn, on a click of `#next`.
struct Stages<Value, Content: View>: View {
  let values: [Value]
  let content: (Value) -> Content
  @State private var index = 0

  init(_ values: Value..., @ViewBuilder content: @escaping (Value) -> Content) {
    self.values = values
    self.content = content
  }

  var body: some View {
    content(values[index])
    hr(.id("next")).on(.click) { index += 1 }
  }
}
