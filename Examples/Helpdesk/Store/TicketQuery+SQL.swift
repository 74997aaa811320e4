extension TicketQuery {
  /// Bounds the work that one search can ask for.
  private static let mostWords = 16

  var condition: SQL {
    var sql: SQL = "TRUE"
    if let status { sql = "\(sql) AND status = \(status.rawValue)" }
    if let match {
      sql = "\(sql) AND tickets.id IN (SELECT rowid FROM search WHERE search MATCH \(match))"
    }
    return sql
  }

  /// The id breaks ties, so that no ticket is on two pages.
  var order: SQL {
    let direction: SQL = isDescending ? "DESC" : "ASC"
    let column: SQL =
      switch sort {
      case .number: "tickets.id"
      case .subject: "subject"
      case .customer: "customer"
      case .status: "status"
      case .priority: "priority"
      case .updated: "updated"
      }
    return "\(column) \(direction), tickets.id \(direction)"
  }

  /// The search in the language of FTS5. Each word is quoted, so none of them is an operator.
  private var match: String? {
    let words = search.searchText.unicodeScalars
      .split { $0 <= " " || $0 == "\"" || $0.properties.isWhitespace }
      .prefix(Self.mostWords).map(String.init)
    let terms = words.map { word in
      if word.hasPrefix("#"), let id = Int(word.dropFirst()) {
        "id:\"\(id)\""
      } else {
        "\"\(word)\"*"
      }
    }
    return terms.isEmpty ? nil : terms.joined(separator: " ")
  }
}
