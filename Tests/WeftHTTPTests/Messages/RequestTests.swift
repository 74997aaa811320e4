import Testing
import WeftHTTP

struct RequestTests {
  @Test func splitsThePathBeforeDecodingIt() throws {
    let request = try Request(target: "//a%2Fb/caf%C3%A9+/\u{301}x/?q=/1?")
    #expect(request.path == "//a%2Fb/caf%C3%A9+/\u{301}x/")
    #expect(request.pathSegments == ["a/b", "café+", "\u{301}x"])
    #expect(try request.query("q") == "/1?")
  }

  @Test(arguments: ["", "a", "*", "/a b", "/a#b", "/\n", "/%", "/%4", "/%zz", "/%ff", "/%00"])
  func refusesAMalformedTarget(target: String) {
    #expect(#expect(throws: HTTPError.self) { try Request(target: target) }?.status == .badRequest)
  }

  @Test func readsTypedQueryParameters() throws {
    let request = try Request(target: "/?q=+a+b%2B&n=+7+&n=8&on=TRUE&blank=&bare&a%20b=100%")
    #expect(try request.query("q") == " a b+")
    #expect(try request.query("n", as: Int.self) == 7)
    #expect(try request.query("on", as: Bool.self) == true)
    #expect(try request.query("blank") == "")
    #expect(try request.query("bare") == "")
    #expect(try request.query("blank", as: Int.self) == nil)
    #expect(try request.query("absent") == nil)
    #expect(try request.query("a b") == "100%")
  }

  @Test(arguments: ["x", "nan", "inf", "1e999"])
  func namesAQueryParameterThatDoesNotParse(value: String) throws {
    let request = try Request(target: "/?price=\(value)")
    #expect(throws: HTTPError(.badRequest, #"The query parameter "price" is not a valid Double."#))
    {
      try request.query("price", as: Double.self)
    }
  }

  @Test func readsPathParameters() throws {
    var request = try Request(target: "/")
    request.parameters = ["id": "42", "huge": "99999999999999999999"]
    #expect(try request.parameter("id") == "42")
    #expect(try request.parameter("id", as: Int.self) == 42)
    #expect(throws: HTTPError(.notFound)) { try request.parameter("huge", as: Int.self) }
    let slip = try #require(throws: (any Error).self) { try request.parameter("typo") }
    #expect(!(slip is HTTPError) && "\(slip)".contains(":typo"))
  }
}
