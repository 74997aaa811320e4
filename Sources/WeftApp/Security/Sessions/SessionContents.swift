import WeftCrypto

/// What a session's cookie holds.
struct SessionContents: Codable, Equatable, Sendable {
  var signIn: SignIn?
  var values: [String: String] = [:]

  var isEmpty: Bool { signIn == nil && values.isEmpty }
}

/// One time that a user signed in.
struct SignIn: Codable, Equatable, Sendable {
  let user: String
  /// Milliseconds since 1970.
  let time: Int
  /// Pages and their saved state belong to it, and so cannot outlast it.
  var id = SecureRandom.token()
}
