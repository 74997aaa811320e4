import Foundation
import Weft

struct InputExhibits: View {
  var body: some View {
    Exhibit("More fields") { OrderFields() }
    Exhibit("Keys, taps and motion") { Shuttle() }
  }
}

private struct OrderFields: View {
  private enum Field { case town, price }

  private static let towns = ["Lahore", "Leeds", "Leicester", "Lille", "Łódź", "Lyon"]

  @State private var town = ""
  @State private var price: Decimal = 1234.5
  @State private var bolts = 2
  @State private var isRush = false
  @FocusState private var field: Field?
  @Uploads(maxSize: .megabytes(2), maxCount: 2) private var drafts

  var body: some View {
    Form {
      TextField("Town", text: $town)
        .textInputSuggestions(
          Self.towns.filter { $0.lowercased().hasPrefix(town.lowercased()) }, id: \.self
        ) { Text($0).textInputCompletion($0) }
        .focused($field, equals: .town)
      TextField("Price", value: $price, format: .currency(code: "EUR")).focused(
        $field, equals: .price)
      Stepper("\(bolts) bolts", value: $bolts, in: 1...9)
      Toggle("Rush order", isOn: $isRush).toggleStyle(.checkbox)
      FilePicker("Drafts", uploads: $drafts)
      HStack {
        Button("Edit the price") { field = .price }.controlSize(.small)
        Text(field.map { "The focus is in the \($0)." } ?? "").foregroundStyle(.secondary)
          .attributes(.id("focus"))
      }
    }
  }
}

private struct Pill: ButtonStyle {
  func makeBody(configuration: Configuration) -> some View {
    configuration.label.bold().foregroundStyle(.onAccent)
      .padding(.horizontal, 18).padding(.vertical, 8)
      .background(.accentColor, in: .capsule)
      .scaleEffect(configuration.isPressed ? 0.94 : 1)
  }
}

private struct Shuttle: View {
  @State private var position = 0.0
  @State private var showsHint = false

  var body: some View {
    Label("Shuttle", systemImage: "arrow.left.arrow.right")
      .padding(10)
      .background(.fill, in: .capsule)
      .offset(x: position * 40)
      .animation(.snappy, value: position)
      .onTapGesture { position = position == 0 ? 3 : 0 }
      .onKeyPress(keys: [.leftArrow, .rightArrow]) { press in
        position = min(max(position + (press.key == .leftArrow ? -1 : 1), 0), 3)
        return .handled
      }
    HStack {
      Button(showsHint ? "Hide the hint" : "Show a hint") { showsHint.toggle() }.buttonStyle(Pill())
      if showsHint {
        Text("Tap it, or use the arrow keys.").transition(
          .move(edge: .leading).combined(with: .opacity))
      }
    }
    .flexWrap()
  }
}
