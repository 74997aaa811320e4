import Weft

/// A week of orders: a chart that a hook draws, a dialog, a transition and the browser's facts.
struct Interop: View {
  @State private var week = Week.sample
  @State private var picked: Int?
  @State private var isConfirming = false
  @HookChannel<BarChart.Pulse> private var chart

  var body: some View {
    section(.class("card orders")) {
      header {
        div {
          h2 { "Orders this week" }
          p { "\(week.total) in all. Pick a day, by click or arrow keys." }
        }
        button(.id("clear"), .class("button")) { week.total > 0 ? "Clear…" : "Refill" }
          .on(.click) { if week.total > 0 { isConfirming = true } else { week = .sample } }
      }
      BarChart(
        labels: Week.days.map { String($0.prefix(3)) }, values: week.orders,
        picked: $picked, channel: chart)
      div(.aria("live", "polite")) {
        if let picked { details(of: picked) }
      }
    }
    BrowserFacts()
    confirmation
  }

  private func details(of day: Int) -> some View {
    div(.id("day")) {
      div(.class("day")) {
        p {
          strong { Week.days[day] }
          week.orders[day] == 1 ? " 1 order" : " \(week.orders[day]) orders"
        }
        button(.class("button primary")) { "Add an order" }.on(.click) {
          week.orders[day] += 1
          try chart.send(BarChart.Pulse(index: day))
        }
        button(.class("button")) { "Done" }.on(.click) { picked = nil }
      }
    }
    .transition("unfold")
  }

  private var confirmation: some View {
    dialog(.class("card confirmation"), .aria("labelledby", "question")) {
      h2(.id("question")) { "Clear the week?" }
      p { "This removes all orders from the chart." }
      form(.method("dialog"), .class("buttons")) {
        button(.class("button")) { "Keep them" }
        button(.class("button primary")) { "Clear" }.on(.click) {
          week.clear()
          picked = nil
        }
      }
    }
    .presented($isConfirming)
  }
}
