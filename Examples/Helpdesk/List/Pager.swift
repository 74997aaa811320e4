import Foundation
import Weft

/// Says which tickets show, and links to the other pages.
struct Pager: View {
  let listing: Listing
  @Environment(\.locale) private var locale

  var body: some View {
    nav(.class("pager"), .aria("label", "Pages")) {
      p(.role("status")) { summary }
      step("First", to: 1)
      step("Previous", to: listing.query.page - 1)
      step("Next", to: listing.query.page + 1)
      step("Last", to: listing.pageCount)
    }
  }

  private var summary: String {
    guard listing.total > 0 else { return "No tickets match." }
    func text(_ number: Int) -> String { number.formatted(.number.locale(locale)) }
    let (first, last) = (listing.offset + 1, listing.offset + listing.tickets.count)
    return "\(text(first))–\(text(last)) of \(text(listing.total))"
  }

  @ViewBuilder private func step(_ title: String, to page: Int) -> some View {
    if page != listing.query.page, (1...listing.pageCount).contains(page) {
      a(listing.query.href { $0.page = page }, .class("button")) { title }
    } else {
      a(.class("button"), .role("link"), .aria("disabled", true)) { title }
    }
  }
}
