import Foundation
import Weft

struct ContentExhibits: View {
  var body: some View {
    Exhibit("Boxes, gauges and grids") { Figures() }
    Exhibit("Icons") { Icons() }
  }
}

private struct Figures: View {
  var body: some View {
    GroupBox("Order 1042") {
      LabeledContent("Customer", value: "North Mill")
      LabeledContent("Total", value: 1234.5, format: .currency(code: "EUR"))
      Gauge(value: 8, in: 0...12) {
        Text("Woven")
      } currentValueLabel: {
        Text("8 of 12 m")
      }
      Text(
        "/orders/2030/north-mill/herringbone-in-indigo-and-madder/the-second-draft/with-corrections/threading-plan.pdf"
      )
      .lineLimit(1).truncationMode(.middle).foregroundStyle(.secondary)
    }
    HStack(spacing: 24) {
      Grid(alignment: .leading, horizontalSpacing: 20) {
        GridRow {
          Text("Thread")
          Text("Ends").gridColumnAlignment(.trailing)
        }
        .bold()
        Divider()
        GridRow {
          Text("Warp")
          Text("1,280")
        }
        GridRow {
          Text("Weft")
          Text("96")
        }
      }
      Gauge(value: 0.72) {
        Text("Stock")
      } currentValueLabel: {
        Text("72%")
      }.gaugeStyle(.accessoryCircular)
      RoundedRectangle(cornerRadius: 12)
        .fill(
          LinearGradient(
            colors: [.indigo, .pink], startPoint: .topLeading, endPoint: .bottomTrailing)
        )
        .frame(width: 96, height: 72)
    }
    .flexWrap()
  }
}

private struct Icons: View {
  private static let some = [
    "house", "tray", "calendar", "person.2", "gearshape", "star.fill", "checkmark.circle.fill",
    "bell.slash",
  ]

  @State private var showsAll = false

  var body: some View {
    HStack(spacing: 16) {
      ForEach(showsAll ? Icon.names : Self.some, id: \.self) {
        Image(systemName: $0).accessibilityLabel($0).help($0)
      }
    }
    .flexWrap()
    .font(.title3)
    Toggle("Show every icon", isOn: $showsAll).toggleStyle(.checkbox)
  }
}
