import Testing
import WeftTesting

@Observable private final class Tally {
  var count = 0
}

private struct Display: View {
  let tally: Tally

  var body: some View {
    button { "\(tally.count)" }.on(.click) { tally.count += 1 }
  }
}

private struct InState: View {
  @State var tally = Tally()

  var body: some View { Display(tally: tally) }
}

private struct LateHolder: View {
  @Coordinator var tally: Tally

  init(_ tally: Tally) {
    _tally = Coordinator(wrappedValue: tally)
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
    let tally = Tally()
    #expect(try await textAfterAClick { Display(tally: tally).environment(tally) } == "1")
  }

  @Test func aViewThatRenderedBeforeTheFirstCoordinatorIsFollowed() async throws {
    struct Later: View {
      let tally: Tally
      var body: some View { LateHolder(tally) }
    }
    let tally = Tally()
    let text = try await textAfterAClick {
      Display(tally: tally)
      Later(tally: tally)
    }
    #expect(text == "1")
  }
}
