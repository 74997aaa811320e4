import Foundation
import Weft

/// What was sold, as a ring. Selecting a sector shows its amount.
struct FabricCard: View {
  @Environment(\.locale) private var locale
  @State private var runningTotal: Int?

  private var selected: ShopData.Fabric? {
    guard var rest = runningTotal else { return nil }
    return ShopData.fabrics.first { fabric in
      rest -= fabric.metres
      return rest < 0
    }
  }

  var body: some View {
    let metres = selected?.metres ?? ShopData.fabrics.reduce(0) { $0 + $1.metres }
    let caption = selected.map { "metres of \($0.name.lowercased())" } ?? "metres sold"

    ChartCard(title: "Fabrics", figure: metres.formatted(.number.locale(locale)), caption: caption)
    {
      Chart(ShopData.fabrics, id: \.name) { fabric in
        SectorMark(
          angle: .value("Metres", fabric.metres), innerRadius: .ratio(0.6), angularInset: 1.5
        )
        .cornerRadius(4)
        .foregroundStyle(by: .value("Fabric", fabric.name))
      }
      .chartAngleSelection(value: $runningTotal)
      .chartLegend(position: .trailing)
      .attributes(.id("fabrics"))
      .frame(height: 220)
    }
  }
}
