import Testing
import WeftTesting

/// Expects `body` to record exactly one issue, at the line after this call's, and then to throw.
/// Returns the issue's message.
nonisolated(nonsending) func failure(
  sourceLocation: SourceLocation = #_sourceLocation,
  of body: nonisolated(nonsending) () async throws -> Void
) async -> String {
  let issues = Locked<[Issue]>([])
  var didThrow = false
  await withKnownIssue(sourceLocation: sourceLocation) {
    do { try await body() } catch { didThrow = true }
  } matching: { issue in
    issues.withLock { $0.append(issue) }
    return true
  }
  let recorded = issues.withLock { $0 }
  let places = recorded.compactMap(\.sourceLocation).map { "\($0.fileName):\($0.line)" }
  #expect(didThrow, sourceLocation: sourceLocation)
  #expect(
    places == ["\(sourceLocation.fileName):\(sourceLocation.line + 1)"],
    sourceLocation: sourceLocation)
  return recorded.flatMap(\.comments).map(\.rawValue).joined()
}

/// Runs `work`, which must fail the test with a message that holds `parts`.
func expectFailure(
  _ parts: String..., sourceLocation: SourceLocation = #_sourceLocation,
  work: () async throws -> Void
) async {
  await withKnownIssue(sourceLocation: sourceLocation) {
    try? await work()
  } matching: { issue in
    parts.allSatisfy("\(issue.comments)".contains)
  }
}

extension SuiteTrait where Self == IssueHandlingTrait {
  /// Keeps the issues that the functions above expect out of the test run's output.
  static var hidesExpectedFailures: Self { .filterIssues { $0.isFailure } }
}
