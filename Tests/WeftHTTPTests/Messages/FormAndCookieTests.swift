import Testing
import WeftHTTP

@Suite struct FormAndCookieTests {
  private func post(_ body: String, as type: String) throws -> Request {
    try Request(method: .post, target: "/", headers: ["Content-Type": type], body: Array(body.utf8))
  }

  @Test func readsAForm() throws {
    let type = "Application/X-WWW-Form-Urlencoded; charset=UTF-8"
    let form = try post("a=1+%2B+1&tag=x&tag=%C3%A9&bare&odd=100%", as: type).form
    #expect([form["a"], form["bare"], form["odd"], form["none"]] == ["1 + 1", "", "100%", nil])
    #expect(form.values(for: "tag") == ["x", "é"])
  }

  @Test(arguments: [
    (1, "application/json", 415), (10_001, "application/x-www-form-urlencoded", 413),
  ])
  func refusesAForm(fields: Int, type: String, status: Int) throws {
    let request = try post(String(repeating: "a&", count: fields), as: type)
    #expect(#expect(throws: HTTPError.self) { try request.form }?.status.code == status)
  }

  @Test func cookiesHaveSafeDefaultsAndStayText() throws {
    var response = Response()
    response.setCookie("who", to: "a; Domain=b\r\n")
    response.removeCookie("__Host-id")
    #expect(
      response.headers.values(for: "Set-Cookie") == [
        "who=a%3B%20Domain%3Db%0D%0A; Path=/; SameSite=Lax; HttpOnly",
        "__Host-id=; Path=/; Max-Age=0; SameSite=Lax; Secure; HttpOnly",
      ])
    let request = try Request(target: "/", headers: ["Cookie": "x; who=a%3B%0A; b64=a+b=; odd=5%"])
    #expect(["who", "b64", "odd", "x"].map(request.cookie) == ["a;\n", "a+b=", "5%", nil])
  }
}
