import Testing
import WeftTesting

@Suite struct QueryLinkTests {
  @Test func valuesAreEscapedAndNilIsLeftOut() async throws {
    let page = try await TestPage {
      a(.href("/find", query: ["q": "a&b=c #é+", "page": nil, "tag": ""])) { "Escaped" }
      a(.href("/find?all=1#top", query: ["page": "2"])) { "Added" }
      a(.href("/find", query: ["page": nil])) { "Bare" }
    }
    #expect(
      try page.findAll("a").map { $0["href"] } == [
        "/find?q=a%26b%3Dc%20%23%C3%A9%2B&tag=", "/find?all=1&page=2#top", "/find",
      ])
  }
}
