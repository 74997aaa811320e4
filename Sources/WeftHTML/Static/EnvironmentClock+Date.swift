import WeftCore

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension EnvironmentClock {
  package static let system = EnvironmentClock(
    now: { Instant(sinceOrigin: .seconds(Date().timeIntervalSince1970)) },
    sleep: { try await Task.sleep(for: $0) })

  /// The current date and time.
  public var date: Date { Date(timeIntervalSince1970: now.sinceOrigin / .seconds(1)) }
}
