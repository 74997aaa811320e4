import Weft

extension Request {
  /// Who has signed in. Anyone else is sent to do so, and comes back here afterwards.
  func agent() async throws -> Agent {
    guard let id = session.user, let agent = try await environment.store.agent(id) else {
      throw Redirect(to: "/sign-in", query: ["next": target])
    }
    return agent
  }
}
