import Foundation
import Weft

/// Last year's revenue as stacked bars. Selecting a month shows its total.
struct RevenueCard: View {
  @Environment(\.clock) private var clock
  @Environment(\.locale) private var locale
  @State private var month: Date?

  var body: some View {
    let sales = ShopData.sales(before: clock.date)
    let total = sales.filter { month == nil || $0.month == month }.reduce(0) { $0 + $1.revenue }
    let euros = FloatingPointFormatStyle<Double>.Currency(code: "EUR", locale: locale)
      .precision(.fractionLength(0))
    let period = month?.formatted(Date.FormatStyle(locale: locale).month(.wide).year())

    ChartCard(title: "Revenue", figure: euros.format(total), caption: period ?? "last year") {
      Chart(sales.indices, id: \.self) { index in
        let sale = sales[index]
        BarMark(x: .value("Month", sale.month, unit: .month), y: .value("Revenue", sale.revenue))
          .foregroundStyle(by: .value("Channel", sale.channel))
          .opacity(month == nil || sale.month == month ? 1 : 0.35)
      }
      .chartXSelection(value: $month)
      .chartYAxis { AxisMarks(format: euros) }
      .attributes(.id("revenue"))
      .frame(height: 240)
    }
  }
}
