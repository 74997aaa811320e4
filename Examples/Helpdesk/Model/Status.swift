/// How far a ticket has come. The raw values are stored, and give the order.
enum Status: Int, CaseIterable, Codable {
  case new, open, waiting, solved

  var title: String {
    switch self {
    case .new: "New"
    case .open: "Open"
    case .waiting: "Waiting"
    case .solved: "Solved"
    }
  }

  /// The name in URLs and stylesheets.
  var slug: String { title.lowercased() }

  var previous: Status? { Status(rawValue: rawValue - 1) }
  var next: Status? { Status(rawValue: rawValue + 1) }
}
