import Testing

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
  /// Keeps the issues that `expectFailure` expects out of the test run's output.
  static var hidesExpectedFailures: Self { .filterIssues { $0.isFailure } }
}
