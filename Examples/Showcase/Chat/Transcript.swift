/// The latest messages, oldest first, and each of them once.
struct Transcript: Codable, Equatable {
  static let limit = 100

  private(set) var messages: [ChatMessage] = []

  func adding(_ others: [ChatMessage]) -> Transcript {
    let known = Set(messages.map(\.id))
    let all = messages + others.filter { !known.contains($0.id) }
    return Transcript(messages: all.sorted { $0.time < $1.time }.suffix(Self.limit))
  }
}
