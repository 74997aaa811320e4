import Weft

/// A page of WeftUI with no stylesheet. A click changes its state, so its whole body runs again.
struct OrderDesk: View {
  @State private var count = 0
  @State private var search = ""
  @State private var showsShipped = true

  var body: some View {
    VStack(alignment: .leading, spacing: 12) {
      HStack {
        Text("Orders").font(.title)
        Spacer()
        Text("\(count)").monospacedDigit().attributes(.id("count"))
        Button("Add") { count += 1 }.buttonStyle(.borderedProminent).attributes(.id("increment"))
      }
      TextField("Search", text: $search)
      Toggle("Show shipped", isOn: $showsShipped)
      List(0..<20) { number in
        HStack {
          VStack(alignment: .leading) {
            Text("Order \(number)").bold()
            Text("Linen, 12 m").font(.caption).foregroundStyle(.secondary)
          }
          Spacer()
          Text("Open").padding(.horizontal, 8).background(.fill).cornerRadius(8)
          Button("Ship") { count += 1 }
        }
      }
    }
    .padding()
  }
}
