import Testing
import WeftTesting

@Suite struct HeadTests {
  struct Article: View {
    @State var isOpen = false
    var body: some View {
      Group {
        hr().on(.click) { isOpen.toggle() }
        if isOpen { "open".navigationTitle("Inner").stylesheet("/a.css").stylesheet("/b.css") }
      }.navigationTitle("Outer").stylesheet("/a.css")
    }
  }

  @Test func theTitleAndHeadFollowTheMountedViews() async throws {
    func links(_ names: String...) -> String {
      names.map { #"<link rel="stylesheet" href="/\#($0).css" data-weft-head="">"# }.joined()
    }
    let page = try await TestPage { Article() }
    #expect((page.title, page.head) == ("Outer", links("a")))
    try await page.click("hr")
    #expect((page.title, page.head) == ("Inner", links("a", "b")))
    try await page.click("hr")
    #expect((page.title, page.head) == ("Outer", links("a")))
  }
}
