import Testing
import WeftHTTP

struct ResponseTests {
  @Test func headersKeepTheirOrderAndIgnoreCase() {
    var headers: HTTPHeaders = ["Set-Cookie": "a", "X": "1", "set-cookie": "b"]
    #expect(headers["SET-COOKIE"] == "a")
    #expect(headers.values(for: "Set-Cookie") == ["a", "b"])
    headers["Set-Cookie"] = "c"
    #expect(headers == ["X": "1", "Set-Cookie": "c"])
    headers["x"] = nil
    #expect(headers == ["Set-Cookie": "c"])
  }

  @Test func headersAreEqualWhateverTheCaseOfTheirNames() {
    let headers: [HTTPHeaders] = [["ETag": "a"], ["etag": "a"], ["ETag": "A"]]
    #expect(headers[0] == headers[1] && headers[0] != headers[2])
    #expect(Set(headers).count == 2)
  }

  @Test func aStatusWithNoPhraseIsDescribedByItsCode() {
    let status = HTTPStatus(code: 499)
    #expect(status.description == "499" && HTTPError(status).description == "499")
  }

  @Test func headersCannotHoldALineBreak() {
    let headers: HTTPHeaders = ["A": "1\r\nB: 2\0", "C\r\nD": "3", "": "4", "E: F": "5"]
    #expect(headers.fields.map { "\($0.name)=\($0.value)" } == ["A=1  B: 2 "])
  }

  @Test func redirectEscapesOnlyWhatItMust() {
    let response = Response.redirect(to: "/café a%20b\\?x=100%&y=\r\n#top")
    #expect(response.status == .seeOther)
    #expect(response.headers["Location"] == "/caf%C3%A9%20a%20b%5C?x=100%25&y=%0D%0A#top")
  }

  @Test func aNewBodyReplacesAFile() {
    var response = Response(file: FileRegion(range: 0..<9) { _ in nil })
    response.body = [1]
    #expect(response.file == nil)
  }
}
