import WeftFoundation

/// Seals values for a browser to hold: with the app's secret, and opens them with earlier ones too.
struct Keyring: Sendable {
  private struct Envelope<Value: Codable>: Codable {
    let value: Value
    /// When the value stops opening, in milliseconds since 1970.
    let expires: Int
  }

  /// Whoever holds a sealed or signed value can guess at its secret for as long as they like.
  static let shortestSecret = 32

  private let current: SecretKey
  private let earlier: [SecretKey]
  private let clock: EnvironmentClock

  init(secret: String, earlier: [String], clock: EnvironmentClock) {
    current = SecretKey(secret: secret, purpose: "cookies 1")
    self.earlier = earlier.map { SecretKey(secret: $0, purpose: "cookies 1") }
    self.clock = clock
  }

  /// The time in milliseconds since 1970.
  var now: Int { clock.now.sinceOrigin.wholeMilliseconds }

  /// Returns text that opens only for the same `purpose`, and only before the time `expires`.
  func seal(_ value: some Codable, for purpose: String, expires: Int) -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    let json = (try? encoder.encode(Envelope(value: value, expires: expires))) ?? Data()
    return Base64URL.encode(current.seal(Array(json), context: purpose))
  }

  func open<Value: Codable>(
    _ text: String, as type: Value.Type, for purpose: String
  ) -> (value: Value, expires: Int, hasEarlierKey: Bool)? {
    guard let sealed = Base64URL.decode(text).map(Array.init) else { return nil }
    for (index, key) in ([current] + earlier).enumerated() {
      guard let json = key.open(sealed, context: purpose) else { continue }
      guard let envelope = try? JSONDecoder().decode(Envelope<Value>.self, from: Data(json)),
        now < envelope.expires
      else { return nil }
      return (envelope.value, envelope.expires, index > 0)
    }
    return nil
  }
}
