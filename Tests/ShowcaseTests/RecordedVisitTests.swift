import Foundation
import Testing
import WeftTesting

@testable import Showcase

/// Visits recorded in Chromium: `NAME.jsonl` is the log and `NAME.html` the body that it ended with.
///
/// To record them again: `WEFT_RECORD=1 pytest Tests/Browser/test_recording.py`.
@Suite(.filterIssues { $0.isFailure }) struct RecordedVisitTests {
  /// The browser test names a folder of fresh recordings here.
  let folder =
    ProcessInfo.processInfo.environment["SHOWCASE_VISITS"]
    ?? URL(filePath: #filePath).deletingLastPathComponent().appending(path: "PatchLogs").path

  @Test(arguments: ["todos", "clock"]) func framesLeadToChromiumsPage(_ visit: String) throws {
    let log = try PatchLog(contentsOfFile: "\(folder)/\(visit).jsonl")
    #expect(try sortingAttributes(log.page().html) == chromiumsPage(after: visit))
  }

  @Test(arguments: ["todos", "clock"]) func eventsLeadToChromiumsPage(_ visit: String) async throws
  {
    let page = try await TestPage.replay("\(folder)/\(visit)", in: Showcase())
    #expect(try sortingAttributes(page.html) == chromiumsPage(after: visit))
  }

  @Test func aChangedAppFailsAtTheStepThatShowsIt() async throws {
    try await withKnownIssue {
      try await TestPage.replay("\(folder)/todos", in: ChangedShowcase())
    } matching: { issue in
      issue.comments.contains {
        $0.rawValue.hasPrefix("The page differs at step 1 (submit on form")
      }
    }
  }

  private func chromiumsPage(after visit: String) throws -> String {
    try sortingAttributes(String(contentsOfFile: "\(folder)/\(visit).html", encoding: .utf8))
  }

  /// The order of attributes means nothing, and depends on whether a browser parsed or cloned them.
  private func sortingAttributes(_ html: String) -> String {
    html.replacing(#/(?: [\w-]+="[^"]*")+/#) { run in
      run.output.matches(of: #/ [\w-]+="[^"]*"/#).map(\.output).sorted().joined()
    }
  }
}

/// The filter, which shows only once there is a todo, does not start as All.
private struct ChangedShowcase: App {
  var routes: some Routes {
    Layout { content in
      SiteHeader()
      content
    } routes: {
      Page("/todos/*") { DemoPage(.todos) { TodoList(filter: .active) } }
    }
  }
}
