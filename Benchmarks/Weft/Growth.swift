import Weft

/// An array and a text that grow at their ends.
struct Growth: View {
  @State private var count = 0
  @State private var numbers: [Int] = []
  @State private var answer = ""

  var body: some View {
    output(.id("count")) { "\(count)" }
    p { answer }
    action("append10000") { append(10_000) }
    action("append20000") { append(20_000) }
    action("increment") { answer += "word " }
  }

  private func append(_ length: Int) {
    numbers = []
    for number in 0..<length { numbers.append(number) }
  }

  private func action(_ id: String, perform: @escaping () -> Void) -> some View {
    button(.id(id)) { id }.on(.click) {
      perform()
      count += 1
    }
  }
}
