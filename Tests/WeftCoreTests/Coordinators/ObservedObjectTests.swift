import Testing
import WeftTesting

@Observable private final class Score {
  var count = 0
}

private struct Display: View {
  let score: Score

  var body: some View {
    button { "\(score.count)" }.on(.click) { score.count += 1 }
  }
}

private struct InState: View {
  @State var score = Score()

  var body: some View { Display(score: score) }
}

private struct LateHolder: View {
  @Coordinator var score: Score

  init(_ score: Score) {
    _score = Coordinator(wrappedValue: score)
  }

  var body: some View { EmptyView() }
}

@Suite struct ObservedObjectTests {
  private func textAfterAClick(@ViewBuilder _ content: () -> some View) async throws -> String {
    let page = try await TestPage(content: content)
    try await page.click("button")
    return page.text
  }

  @Test func anObjectInStateIsFollowed() async throws {
    #expect(try await textAfterAClick { InState() } == "1")
  }

  @Test func anObjectInTheEnvironmentIsFollowed() async throws {
    let score = Score()
    #expect(try await textAfterAClick { Display(score: score).environment(score) } == "1")
  }

  @Test func aViewThatRenderedBeforeTheFirstCoordinatorIsFollowed() async throws {
    struct Later: View {
      let score: Score
      var body: some View { LateHolder(score) }
    }
    let score = Score()
    let text = try await textAfterAClick {
      Display(score: score)
      Later(score: score)
    }
    #expect(text == "1")
  }
}
