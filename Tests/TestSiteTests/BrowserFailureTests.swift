import Foundation
import Testing
import WeftTesting

@testable import TestSite

/// `test_recording.py` causes a trap in Chromium, and passes the file and the place of the trap.
struct BrowserFailureTests {
  private static let variables = ProcessInfo.processInfo.environment

  @Test(.enabled(if: variables["FAILURE_FILE"] != nil))
  func theReplayTrapsAtTheSameLine() async throws {
    let file = try #require(Self.variables["FAILURE_FILE"])
    let place = try #require(Self.variables["FAILURE_PLACE"])
    try await withKnownIssue {
      try await TestPage.replay(file, in: TestSite())
    } matching: {
      "\($0)".contains(place)
    }
  }
}
