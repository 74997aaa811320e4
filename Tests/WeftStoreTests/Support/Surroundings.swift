import Foundation
import Weft

/// A folder that goes with this object.
final class TemporaryFolder: Sendable {
  let path = NSTemporaryDirectory() + "weft-stores-" + UUID().uuidString

  init() throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }
}

/// A clock that moves when it is told to, and a log that can be read back.
final class Surroundings: Sendable {
  private let time = Locked(Duration.seconds(1_800_000_000))
  private let written = Locked<[String]>([])

  var clock: EnvironmentClock {
    EnvironmentClock(now: { .init(sinceOrigin: self.time.withLock { $0 }) }, sleep: { _ in })
  }

  var lines: [String] { written.withLock { $0 } }

  func advance(by duration: Duration) { time.withLock { $0 += duration } }

  func write(_ line: String) { written.withLock { $0.append(line) } }

  func makeLog() -> Log { Log { self.write($0.text) }.withoutRepeats(on: clock) }
}

struct NeverHappened: Error {}

/// Waits until `condition` holds. Only a test that fails meets the time limit.
func eventually(_ condition: () async throws -> Bool) async throws {
  let deadline = ContinuousClock.now + .seconds(30)
  while try await !condition() {
    guard ContinuousClock.now < deadline else { throw NeverHappened() }
    try await Task.sleep(for: .milliseconds(5))
  }
}

extension SessionStore {
  @discardableResult
  func set(
    _ values: [String: [UInt8]?], in key: String = "tab", as owner: Int?,
    for lifetime: Duration = .seconds(600)
  ) async throws -> WriteOutcome {
    try await write([RecordChange(key: key, owner: owner, values: values, lifetime: lifetime)])
  }

  func claim(_ key: String = "tab") async throws -> StoredRecord {
    try await claim(key, lifetime: .seconds(600))
  }
}
