/// Hashes passwords for storage with scrypt, and checks them.
///
/// ```swift
/// user.passwordHash = try await Password.hash(chosen)
/// guard try await Password.isValid(typed, for: user.passwordHash) else { … }
/// ```
///
/// Each call is slow on purpose. Calls take turns on one thread away from the event loops, so a
/// flood of attempts uses one core and 32 MiB. With 100 calls waiting, the next throws a 503.
public enum Password {
  private static let costs = Scrypt(logCost: 15, blockSize: 8, passes: 3)
  private static let worker = Worker()
  static let mostWaiting = 100
  static let waitingCount = Locked(0)

  /// Returns text to store, which holds the costs, a random salt and the hash.
  public static func hash(_ password: String) async throws -> String {
    let salt = SecureRandom.bytes(16)
    let key = try await Self.key(for: password, salt: salt, count: 32, costs: costs)
    return "scrypt$\(costs.logCost)$\(costs.blockSize)$\(costs.passes)$"
      + "\(Base64URL.encode(salt))$\(Base64URL.encode(key))"
  }

  /// Whether `hash` was made from `password`, byte for byte.
  ///
  /// For a user who does not exist, pass nil. The answer is then false and takes as long, so the
  /// time does not tell who has an account.
  ///
  /// - Throws: If `hash` is not a result of ``hash(_:)``.
  public static func isValid(_ password: String, for hash: String?) async throws -> Bool {
    guard let hash else {
      _ = try await Self.hash(password)
      return false
    }
    let parts = hash.split(separator: "$").map(String.init)
    guard parts.count == 6, parts[0] == "scrypt", let logCost = UInt8(parts[1]),
      let blockSize = UInt8(parts[2]), let passes = UInt8(parts[3]),
      let salt = Base64URL.decode(parts[4]), let key = Base64URL.decode(parts[5]), key.count >= 32
    else { throw Failure.notAHash }
    let derived = try await Self.key(
      for: password, salt: Array(salt), count: key.count,
      costs: Scrypt(logCost: logCost, blockSize: blockSize, passes: passes))
    return Signature.areEqual(derived, Array(key))
  }

  private static func key(for password: String, salt: [UInt8], count: Int, costs: Scrypt)
    async throws -> [UInt8]
  {
    let hasPlace = waitingCount.withLock { count in
      guard count < mostWaiting else { return false }
      count += 1
      return true
    }
    guard hasPlace else {
      throw HTTPError(
        .serviceUnavailable, "Too many people are signing in. Please try again in a moment.")
    }
    return try await worker.key(for: password, salt: salt, count: count, costs: costs)
  }

  private actor Worker {
    private let executor = BlockingExecutor.inBackground()
    nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    func key(for password: String, salt: [UInt8], count: Int, costs: Scrypt) throws -> [UInt8] {
      // The caller may never be resumed, so its place is given back here.
      defer { waitingCount.withLock { $0 -= 1 } }
      // Whoever asked may have gone while this waited.
      try Task.checkCancellation()
      guard let key = costs.key(for: password, salt: salt, count: count) else {
        throw Failure.refusedCosts
      }
      return key
    }
  }

  private enum Failure: String, Error, CustomStringConvertible {
    case notAHash = "The stored text is no password hash. Store all that `Password.hash` returns."
    case refusedCosts =
      "OpenSSL cannot run scrypt. Check that the stored hash is intact, and that memory is free."

    var description: String { rawValue }
  }
}
