/// How soon a ticket needs an answer. The raw values are stored, and give the order.
enum Priority: Int, CaseIterable, Codable {
  case low, normal, high, urgent

  var title: String {
    switch self {
    case .low: "Low"
    case .normal: "Normal"
    case .high: "High"
    case .urgent: "Urgent"
    }
  }
}
