import Testing
import Weft
import WeftTesting

private struct Greeter: App {
  @Flag(help: "") var greeting = "Hello"
  @Flag(help: "") var name: String?

  var routes: some Routes {
    Page("/") { "\(greeting), \(name ?? "nobody")" }
  }
}

@Suite struct FlagTests {
  @Test func aTestSetsFlagsOnItsOwnCopyOfTheApp() async throws {
    let plain = Greeter()
    var copy = plain
    (copy.greeting, copy.name) = ("Hi", "Ada")
    #expect(try await TestPage(copy, at: "/").text == "Hi, Ada")
    #expect(try await TestPage(plain, at: "/").text == "Hello, nobody")
  }
}
