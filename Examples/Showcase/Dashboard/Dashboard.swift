import Weft

/// A fabric shop's figures. Each card has its own state, so a tick redraws only the live one.
struct Dashboard: View {
  var body: some View {
    VStack(spacing: 20) {
      LiveTraffic()
      RevenueCard()
      LazyVGrid(columns: [GridItem(.adaptive(minimum: 280), spacing: 20)], spacing: 20) {
        FabricCard()
        DeliveryCard()
      }
    }
    .frame(maxWidth: .infinity)
  }
}

/// A card with a title, one large figure and a chart.
struct ChartCard<Content: View>: View {
  let title: String
  let figure: String
  let caption: String
  @ViewBuilder let content: Content

  var body: some View {
    VStack(alignment: .leading, spacing: 16) {
      VStack(alignment: .leading, spacing: 2) {
        Text(title).font(.headline).accessibilityHeading(.h2)
        HStack(alignment: .firstTextBaseline) {
          Text(figure).font(.title).monospacedDigit().attributes(.class("figure"))
          Text(caption).font(.subheadline).foregroundStyle(.secondary)
        }
      }
      content
    }
    .padding(20)
    .frame(maxWidth: .infinity, alignment: .topLeading)
    .background(.surface, in: RoundedRectangle(cornerRadius: 16))
    .border(.separator)
  }
}
