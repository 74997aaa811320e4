/// Finds the routes for a request.
struct Router {
  struct Match {
    let entry: RouteTable.Entry
    let parameters: [String: String]

    var method: HTTPMethod { entry.method }
    var isPage: Bool { if case .page = entry.action { true } else { false } }

    /// Whether a `*` made the match, which says little about the path.
    var isCatchAll: Bool { parameters["*"] != nil }
  }

  private let entries: [RouteTable.Entry]

  init(_ table: RouteTable) {
    entries = table.rankedEntries
  }

  /// The routes for a path, whatever their method, best first.
  func matches(for path: [String]) -> [Match] {
    entries.compactMap { entry in
      entry.pattern.match(path).map { Match(entry: entry, parameters: $0) }
    }
  }
}
