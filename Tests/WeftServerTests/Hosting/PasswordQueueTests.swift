import Testing

@testable import WeftApp

/// The queue belongs to the process, so this is among the tests that run one by one.
@Suite struct PasswordQueueTests {
  @Test func aFloodIsRefusedAndThoseWhoHaveGoneAreSkipped() async throws {
    let errors = await withTaskGroup(of: (any Error)?.self) { group in
      for _ in 0..<Password.mostWaiting * 2 {
        group.addTask {
          do { _ = try await Password.hash("secret") } catch { return error }
          return nil
        }
      }
      var errors: [any Error] = []
      for await case let error? in group {
        errors.append(error)
        group.cancelAll()
      }
      return errors
    }
    #expect((errors.first as? HTTPError)?.status == .serviceUnavailable)
    #expect(errors.contains { $0 is CancellationError })
    #expect(Password.waitingCount.withLock { $0 } == 0)
  }
}
