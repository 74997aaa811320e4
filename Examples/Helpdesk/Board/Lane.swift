/// The tickets of one status that the board shows.
struct Lane: Codable, Equatable, Identifiable {
  static let length = 8

  let status: Status
  let tickets: [Ticket]
  /// With those that do not show.
  let total: Int

  var id: Status { status }
}
