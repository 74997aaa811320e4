import Weft

/// Which tickets to list, and how. All of it is in the URL.
struct TicketQuery: Codable, Equatable {
  enum Column: String, CaseIterable, Codable {
    case number, subject, customer, status, priority, updated
  }

  var search = ""
  var status: Status?
  var sort = Column.updated
  var isDescending = true
  var page = 1
}

extension TicketQuery {
  /// People edit URLs, so what makes no sense gives way to its default.
  init(_ request: Request) throws {
    func word(_ name: String) throws -> String {
      try request.query(name)?.trimmed.lowercased() ?? ""
    }
    let slug = try word("status")
    self.init(
      search: try request.query("q") ?? "", status: Status.allCases.first { $0.slug == slug },
      sort: try Column(rawValue: word("sort")) ?? .updated,
      isDescending: try word("order") != "asc",
      page: try Int(word("page")) ?? 1)
  }

  /// The address of the first page of these tickets, after `change`. Defaults are left out.
  func url(_ path: String = "/tickets", changing change: (inout Self) -> Void = { _ in }) -> String
  {
    var query = self
    query.page = 1
    change(&query)
    let parameters: KeyValuePairs<String, String?> = [
      "q": query.search.isEmpty ? nil : query.search,
      "status": query.status?.slug,
      "sort": query.sort == .updated ? nil : query.sort.rawValue,
      "order": query.isDescending ? nil : "asc",
      "page": query.page == 1 ? nil : String(query.page),
    ]
    return PageLocation(path, query: parameters).description
  }
}
