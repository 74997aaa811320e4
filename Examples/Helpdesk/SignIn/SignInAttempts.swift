import Foundation
import Weft

/// Slows down guessing: each name, known or not, gets five attempts in a minute.
struct SignInAttempts {
  private static let allowed = 5
  private static let period: TimeInterval = 60

  private var recent: [(name: String, time: Date)] = []

  /// Counts an attempt before its password is checked, so that many at once gain nothing.
  mutating func admit(_ name: String, at now: Date) -> Bool {
    recent.removeAll { $0.time + Self.period <= now }
    guard recent.count(where: { $0.name == name }) < Self.allowed else { return false }
    recent.append((name, now))
    return true
  }

  mutating func forget(_ name: String) {
    recent.removeAll { $0.name == name }
  }
}

extension EnvironmentValues {
  private enum SignInAttemptsKey: EnvironmentKey {
    static let defaultValue = Shared(SignInAttempts())
  }

  var signInAttempts: Shared<SignInAttempts> {
    get { self[SignInAttemptsKey.self] }
    set { self[SignInAttemptsKey.self] = newValue }
  }
}
