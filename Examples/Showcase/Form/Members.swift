import Weft

/// Stands in for a database of members, and is about as slow as a distant one.
struct Members {
  let clock: EnvironmentClock

  func isFree(username: String) async throws -> Bool {
    try await clock.sleep(for: .milliseconds(200))
    return !["admin", "weft"].contains(username.lowercased().filter { !$0.isWhitespace })
  }

  /// Returns false if the address has an account already.
  func register(_ account: Account) async throws -> Bool {
    try await clock.sleep(for: .milliseconds(600))
    return account.email.lowercased() != "taken@example.org"
  }
}
