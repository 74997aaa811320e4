import Testing

@testable import WeftApp

@Suite struct NewPropertyTests {
  struct Note: Codable, Hashable {
    var text: String
    var stars = 5
  }

  @Test func anElementsNewPropertyIsNotMadeUp() throws {
    let found = try SavedValue(json: Array(#"[{"text":"a"}]"#.utf8)).decoded(over: [Note]())
    #expect(found == ([], false))
  }
}
