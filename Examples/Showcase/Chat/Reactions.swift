/// How the room feels: the state, actions and reducer of a ``Store``.
struct Reactions: Codable, Equatable {
  enum Kind: String, CaseIterable, Codable {
    case agree = "Agree"
    case funny = "Funny"
    case wow = "Wow"
  }

  enum Action {
    case add(Kind)
    case clear
  }

  private(set) var counts: [Kind: Int] = [:]

  @Sendable static func reduce(_ state: inout Reactions, _ action: Action) {
    switch action {
    case .add(let kind): state.counts[kind, default: 0] += 1
    case .clear: state.counts = [:]
    }
  }
}

// This makes `counts` a JSON object, whose keys a log sorts.
extension Reactions.Kind: CodingKeyRepresentable {}
