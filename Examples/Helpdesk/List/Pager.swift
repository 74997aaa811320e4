import Foundation
import Weft

/// Says which tickets show, and links to the other pages.
struct Pager: View {
  let listing: Listing

  var body: some View {
    summary.font(.subheadline).foregroundStyle(.secondary).attributes(.role("status"))
    step("First", "chevron.backward.2", to: 1)
    step("Previous", "chevron.backward", to: listing.query.page - 1)
    step("Next", "chevron.forward", to: listing.query.page + 1)
    step("Last", "chevron.forward.2", to: listing.pageCount)
  }

  private var summary: Text {
    guard listing.total > 0 else { return Text("No tickets match.") }
    let last = listing.offset + listing.tickets.count
    return Text(
      "\(listing.offset + 1, format: .number)–\(last, format: .number) of \(listing.total, format: .number)"
    )
  }

  private func step(_ title: LocalizedStringKey, _ icon: String, to page: Int) -> some View {
    Link(destination: listing.query.url { $0.page = page }) { Label(title, systemImage: icon) }
      .labelStyle(.iconOnly)
      .help(title)
      .disabled(page == listing.query.page || !(1...listing.pageCount).contains(page))
  }
}
