import Foundation
import Weft

/// Two lines against a target.
struct DeliveryCard: View {
  @Environment(\.locale) private var locale

  var body: some View {
    let deliveries = ShopData.deliveries
    let latest = deliveries.suffix(2).reduce(0) { $0 + $1.days / 2 }
    let figure = latest.formatted(.number.precision(.fractionLength(1)).locale(locale))

    ChartCard(title: "Delivery", figure: figure, caption: "days on average") {
      Chart {
        RuleMark(y: .value("Target", 4))
          .foregroundStyle(.secondary)
          .lineStyle(StrokeStyle(lineWidth: 1, dash: [4, 4]))
          .annotation(position: .bottom, alignment: .leading) { Text("Target") }
        ForEach(deliveries.indices) { index in
          let delivery = deliveries[index]
          AreaMark(
            x: .value("Week", delivery.week), y: .value("Days", delivery.days), stacking: .unstacked
          )
          .foregroundStyle(by: .value("Region", delivery.region))
          .interpolationMethod(.monotone)
          .opacity(0.12)
          LineMark(x: .value("Week", delivery.week), y: .value("Days", delivery.days))
            .foregroundStyle(by: .value("Region", delivery.region))
            .interpolationMethod(.monotone)
          PointMark(x: .value("Week", delivery.week), y: .value("Days", delivery.days))
            .foregroundStyle(by: .value("Region", delivery.region))
            .symbolSize(24)
        }
      }
      .chartXAxisLabel("Week")
      .attributes(.id("delivery"))
      .frame(height: 220)
    }
  }
}
