import Weft

/// Someone who answers tickets.
struct Agent: Codable, Equatable, Identifiable {
  /// The name to sign in with, in lower case.
  let id: String
  let name: String
}

extension EnvironmentValues {
  private enum AgentKey: EnvironmentKey {
    static let defaultValue = Agent(id: "", name: "")
  }

  /// Who has signed in. The layout of ``AgentPages`` sets it.
  var agent: Agent {
    get { self[AgentKey.self] }
    set { self[AgentKey.self] = newValue }
  }
}
