/// Live tabs, closed tabs and opened files, each under its heading.
struct TabList: View {
  let listings: [Listing]
  let shownID: String?
  let choose: (String) -> Void

  var body: some View {
    nav(.aria("label", "Tabs")) {
      group(.live, "Live")
      group(.closed, "Recently closed")
      group(.file, "Files")
    }
  }

  @ViewBuilder
  private func group(_ status: Listing.Status, _ heading: String) -> some View {
    let tabs = listings.filter { $0.status == status }
    if !tabs.isEmpty {
      h2 { heading }
      ForEach(tabs) { tab in
        button(.class("tab \(status.rawValue)"), .aria("current", tab.id == shownID ? "true" : nil))
        {
          strong { tab.name }
          small { "\(Format.timeOfDay(tab.start)) · \(Format.count(tab.stepCount, "step"))" }
        }
        .on(.click) { choose(tab.id) }
      }
    }
  }
}
