import Testing
import WeftHTTP

struct RangeTests {
  private let digits = Array("0123456789".utf8)

  /// The status, `Content-Range` and content, which must be the same from memory and from a file.
  private func answer(
    _ headers: HTTPHeaders, method: HTTPMethod = .get, tag: String = "\"a\""
  ) throws -> String {
    let request = try Request(method: method, target: "/", headers: headers)
    let padded = [0, 0] + digits
    let file = FileRegion(range: 2..<12) { Array(padded[$0]) }
    let answers = [
      Response(headers: ["ETag": tag], body: digits), Response(headers: ["ETag": tag], file: file),
    ].map { whole in
      let response = whole.ranged(for: request)
      let content = response.file.flatMap { $0.read($0.range) } ?? response.body
      return "\(response.status.code) \(response.headers["Content-Range"] ?? "-") \(content.text)"
    }
    #expect(answers[0] == answers[1])
    return answers[0]
  }

  @Test(arguments: [
    ("bytes=0-0", "206 bytes 0-0/10 0"), ("Bytes=2-4", "206 bytes 2-4/10 234"),
    ("bytes=7-", "206 bytes 7-9/10 789"), ("bytes=-2", "206 bytes 8-9/10 89"),
    ("bytes=9-99999999999999999999", "206 bytes 9-9/10 9"),
    ("bytes=-99999999999999999999", "206 bytes 0-9/10 0123456789"),
    ("bytes=10-", "416 bytes */10 "), ("bytes=-0", "416 bytes */10 "),
    ("bytes=99999999999999999999-", "416 bytes */10 "),
  ])
  func answersOneRange(range: String, expected: String) throws {
    #expect(try answer(["Range": range]) == expected)
  }

  @Test(arguments: [
    "", "bytes", "bytes=", "bytes=-", "bytes=4-2", "bytes=+1-2", "bytes=1--2", "bytes=a-",
    "bytes=0-1,3-4", "lines=0-1",
  ])
  func sendsTheWholeForAnyOther(range: String) throws {
    #expect(try answer(["Range": range]) == "200 - 0123456789")
  }

  @Test func needsAGetAndTheSameStrongTag() throws {
    #expect(try answer(["Range": "bytes=1-1", "If-Range": "\"a\""]) == "206 bytes 1-1/10 1")
    for stale in ["\"b\"", "W/\"a\"", "Sun, 06 Nov 1994 08:49:37 GMT"] {
      #expect(try answer(["Range": "bytes=1-1", "If-Range": stale]).hasPrefix("200"))
    }
    #expect(
      try answer(["Range": "bytes=1-1", "If-Range": "W/\"a\""], tag: "W/\"a\"").hasPrefix("200"))
    #expect(try answer(["Range": "bytes=1-1"], method: .head).hasPrefix("200"))
  }

  @Test(arguments: [("bytes=0-", 416), ("bytes=-1", 200)])
  func anEmptyBodyHasNoRange(range: String, code: Int) throws {
    let request = try Request(target: "/", headers: ["Range": range])
    #expect(Response().ranged(for: request).status.code == code)
  }
}
