import Foundation
import Weft

/// The visitors of the last minute, with a new point every second.
struct LiveTraffic: View {
  @Environment(\.clock) private var clock
  @Environment(\.locale) private var locale
  @State(saved: false) private var lastTick: Int?

  private var second: Int { Int(clock.now.sinceOrigin.components.seconds) }

  var body: some View {
    let now = lastTick ?? second
    let count = ShopData.visitors(at: now).formatted(.number.locale(locale))

    ChartCard(title: "Visitors", figure: count, caption: "on the site now") {
      Chart(now - 60...now, id: \.self) { second in
        LineMark(
          x: .value("Time", Date(timeIntervalSince1970: Double(second))),
          y: .value("Visitors", ShopData.visitors(at: second))
        )
        .lineStyle(StrokeStyle(lineWidth: 2.5))
      }
      .chartYScale(domain: 50...200)
      .attributes(.id("visitors"))
      .frame(height: 180)
    }
    .task {
      while true {
        let now = second
        lastTick = now
        try await clock.sleep(until: .init(sinceOrigin: .seconds(now + 1)))
      }
    }
  }
}
