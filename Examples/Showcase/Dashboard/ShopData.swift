import Foundation
import Weft

/// Made-up figures. They follow from the time alone, so every tab sees the same.
enum ShopData {
  enum Channel: String, CaseIterable, Plottable {
    case online = "Online"
    case shop = "Shop"
    case trade = "Trade"
  }

  struct Sale {
    let month: Date
    let channel: Channel
    let revenue: Double
  }

  struct Fabric {
    let name: String
    let metres: Int
  }

  struct Delivery {
    let week: Int
    let region: String
    let days: Double
  }

  static let fabrics = [
    Fabric(name: "Linen", metres: 4200), Fabric(name: "Wool", metres: 3100),
    Fabric(name: "Cotton", metres: 2400), Fabric(name: "Silk", metres: 1300),
    Fabric(name: "Tweed", metres: 800),
  ]

  static let deliveries = (1...12).flatMap { (week: Int) -> [Delivery] in
    let progress = Double(week) / 12
    let home: Double = 2.6 - progress + wave(week * 7) / 3
    let abroad: Double = 6.4 - 3 * progress + wave(week * 5) / 2
    return [
      Delivery(week: week, region: "Home", days: home),
      Delivery(week: week, region: "Abroad", days: abroad),
    ]
  }

  /// The sales of each month of the year before `now`. A month is given by its fifteenth day, which
  /// is in that month in every time zone.
  static func sales(before now: Date) -> [Sale] {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    let year = calendar.component(.year, from: now) - 1
    return (1...12).flatMap { (month: Int) -> [Sale] in
      let date = calendar.date(from: DateComponents(year: year, month: month, day: 15)) ?? now
      return zip(Channel.allCases, [16_000.0, 11_000, 6000]).map { channel, usual in
        let swing: Double = wave(month * 4 + Int(usual)) / 5
        let revenue: Double = usual * (0.8 + Double(month) / 24 + swing)
        return Sale(month: date, channel: channel, revenue: (revenue / 10).rounded() * 10)
      }
    }
  }

  /// How many people are on the site at a second since 1970.
  static func visitors(at second: Int) -> Int {
    Int(130 + 45 * wave(second))
  }

  /// Returns a number from -1 to 1 that wanders as `step` rises.
  private static func wave(_ step: Int) -> Double {
    let angle = Double(step)
    return 0.6 * sin(angle / 8) + 0.28 * sin(angle / 2.3) + 0.12 * sin(angle * 1.3)
  }
}
