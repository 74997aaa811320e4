import Testing
import WeftTesting

@testable import TextRenderer

@Suite struct TextRendererTests {
  @Test func theCounterIsTextAndFollowsItsButtons() {
    let screen = Screen(Counter(step: 2))
    #expect(screen.text == "Count: 0 [Add]")
    #expect(screen.press("Add"))
    #expect(screen.text == "Count: 2 [Add]\n[Reset]")
    #expect(screen.press("Reset"))
    #expect(screen.text == "Count: 0 [Add]")
    #expect(!screen.press("Reset"))
  }

  @Test func theTerminalAnswersEachLineUntilTheInputEnds() {
    var (input, output) = ([" add\r", "subtract", ""][...], [String]())
    Terminal.run(Screen(Counter(step: 1)), read: { input.popFirst() }, write: { output.append($0) })
    let one = "Count: 1 [Add]\n[Reset]"
    #expect(output.dropFirst() == ["Count: 0 [Add]", one, "No button has that title.", one, one])
  }

  @Test func columnsLineUpAndRowsMove() {
    struct Names: View {
      @State var names = ["Ada", "Grace", "Al"]

      var body: some View {
        HStack {
          VStack { ForEach(names, id: \.self) { Text($0) } }
          Button("Sort") { names.sort() }
        }
      }
    }
    let screen = Screen(Names())
    #expect(screen.text == "Ada   [Sort]\nGrace\nAl")
    #expect(screen.press("Sort"))
    #expect(screen.text == "Ada   [Sort]\nAl\nGrace")
  }

  @Test func theSameCounterIsAPage() async throws {
    let page = try await TestPage { Counter(step: 2) }
    try await page.click(button: "Add")
    #expect(page.text.contains("Count: 2"))
  }
}
