/// One page of the tickets that match a query.
struct Listing: Codable, Equatable {
  static let pageSize = 25

  var query: TicketQuery
  /// On all pages.
  let total: Int
  var tickets: [Ticket] = []

  var pageCount: Int { max(1, (total + Self.pageSize - 1) / Self.pageSize) }
  /// How many tickets are on earlier pages.
  var offset: Int { (query.page - 1) * Self.pageSize }
}
