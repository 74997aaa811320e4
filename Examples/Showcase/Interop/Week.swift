/// The number of orders on each day of a week.
struct Week: Codable {
  static let days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  static let sample = Week(orders: [12, 17, 9, 21, 26, 15, 6])

  var orders: [Int]

  var total: Int { orders.reduce(0, +) }

  mutating func clear() {
    orders = orders.map { _ in 0 }
  }
}
