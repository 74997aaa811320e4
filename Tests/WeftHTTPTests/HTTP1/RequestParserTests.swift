import Testing
import WeftHTTP

private let post = "POST / HTTP/1.1\r\nHost: h\r\n"
private let chunked = post + "Transfer-Encoding: chunked\r\n\r\n"
private let pipeline = Array(
  [
    "GET /a?b HTTP/1.1\r\nHost: \t h \r\n\r\n",
    post + "Content-Length: 5\r\nExpect: 100-Continue\r\n\r\nhello\r\n",
    chunked + "2;x=\"y\"\r\nab\r\n0A\r\n0123\r\n6789\r\n0\r\nHost: trailer\r\n\r\n",
    "GET HTTP://other:8?q HTTP/1.1\r\nHost: h\r\nConnection: TE, Close\r\n\r\n",
    "OPTIONS * HTTP/1.0\r\n\r\n",
    "HEAD / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
  ].joined().utf8)

/// One line for each event, and a last one for any error.
private func parse(_ pieces: [[UInt8]], limits: RequestLimits = RequestLimits()) -> [String] {
  var parser = RequestParser(limits: limits)
  var log: [String] = []
  do {
    for piece in pieces {
      parser.append(piece)
      while let event = try parser.next() {
        guard case .request(let request) = event else {
          log.append("continue")
          continue
        }
        let host = request.headers.values(for: "Host").joined()
        let reuse = request.keepsAlive ? "keep" : "close"
        log.append("\(request.method) \(request.target) @\(host) \(reuse) [\(request.body.text)]")
      }
    }
  } catch {
    log.append("\(error.status.code)")
  }
  return log
}

struct RequestParserTests {
  @Test func parsesAPipelineHoweverItIsSplit() {
    for pieces in pipeline.everySplit {
      #expect(
        parse(pieces) == [
          "GET /a?b @h keep []",
          "continue",
          "POST / @h keep [hello]",
          "POST / @h keep [ab0123\r\n6789]",
          "GET /?q @other:8 close []",
          "OPTIONS * @ close []",
          "HEAD / @ keep []",
        ])
    }
  }

  static let malformed: [(String, Int)] = [
    ("GET /\r\n", 400),
    ("GET  / HTTP/1.1\r\n", 400),
    ("GET / HTTP/1.1 \r\n", 400),
    ("G(T / HTTP/1.1\r\n", 400),
    ("GET / http/1.1\r\n", 400),
    ("GET / HTTP/2.0\r\n", 505),
    ("GET / HTTP/1.1\nHost: h\n\n", 400),
    ("GET / HTTP/1.1\r\n\r\n", 400),
    ("GET / HTTP/1.1\r\nHost: a/b\r\n\r\n", 400),
    ("GET http://user@h/ HTTP/1.1\r\nHost: h\r\n\r\n", 400),
    ("GET http:/// HTTP/1.1\r\nHost: h\r\n\r\n", 400),
    ("CONNECT h:1 HTTP/1.1\r\nHost: h\r\n\r\n", 400),
    (post + "Host: h\r\n\r\n", 400),
    (post + "A : 1\r\n", 400),
    (post + "A\r\n", 400),
    (post + ": 1\r\n", 400),
    (post + "A: 1\r\n folded: 2\r\n", 400),
    (post + "A: 1\r\n\tfolded\r\n", 400),
    ("GET / HTTP/1.1\r\n Host: h\r\n", 400),
    ("GET / HTTP/1.1\r\nHost: h\n\r\n", 400),
    ("GET / HTTP/1.1\r\nHost: h\r\n\n", 400),
    (post + "A: 1\r2\r\n", 400),
    (post + "A: \0\r\n", 400),
    (post + "Expect: magic\r\n\r\n", 417),
    (post + "Content-Length:\r\n\r\n", 400),
    (post + "Content-Length: +1\r\n\r\n", 400),
    (post + "Content-Length: -1\r\n\r\n", 400),
    (post + "Content-Length: 1, 1\r\n\r\n", 400),
    (post + "Content-Length: 1\r\nContent-Length: 1\r\n\r\n", 400),
    (post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400),
    (post + "Content-Length: 0x1\r\n\r\n", 400),
    (post + "Content-Length: 1 1\r\n\r\n", 400),
    (post + "Content-Length: 99999999999999999999\r\n\r\n", 413),
    (post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
    (post + "Transfer-Encoding: chunked\r\nContent-Length: 0\r\n\r\n", 400),
    (post + "Transfer-Encoding: chunked\r\nTransfer-Encoding: identity\r\n\r\n", 400),
    (post + "Transfer-Encoding : chunked\r\n", 400),
    (post + "Transfer-Encoding:\r\n\r\n", 400),
    (post + "Transfer-Encoding: gzip\r\n\r\n", 400),
    (post + "Transfer-Encoding: chunked, chunked\r\n\r\n", 400),
    (post + "Transfer-Encoding: gzip, chunked\r\n\r\n", 501),
    ("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
    (chunked + "\r\n", 400),
    (chunked + "-1\r\n", 400),
    (chunked + "0x1\r\n", 400),
    (chunked + "1 \r\n", 400),
    (chunked + "1;a\nb\r\n", 400),
    (chunked + "1;a\rb\r\n", 400),
    (chunked + "1\na\r\n", 400),
    (chunked + "1\r\na\n0\r\n\r\n", 400),
    (chunked + "0\r\n\n", 400),
    (chunked + "1\r\nab\r\n", 400),
    (chunked + "0\r\nbad trailer\r\n", 400),
    (chunked + "1\r\na\r\n7fffffffffffffff\r\n", 413),
    (chunked + "fffffffffffffffff\r\n", 413),
  ]

  @Test(arguments: malformed) func refusesMalformedInput(text: String, code: Int) {
    for pieces in Array(text.utf8).everySplit { #expect(parse(pieces) == ["\(code)"]) }
  }

  @Test(arguments: [
    (post + "Expect: 100-continue\r\nContent-Length: 99999999\r\n\r\n", "413"),
    (post + "Expect: 100-continue\r\n\r\n", "POST / @h keep []"),
    ("POST / HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\na", "POST / @ close [a]"),
  ])
  func invitesNoBodyInVain(text: String, expected: String) {
    for pieces in Array(text.utf8).everySplit { #expect(parse(pieces) == [expected]) }
  }

  @Test func enforcesLimitsWithoutWaitingForTheEnd() {
    var limits = RequestLimits()
    limits.requestLineSize = 20
    limits.headerSize = 50
    limits.headerCount = 3
    limits.bodySize = 4
    func result(_ text: String) -> [String] { parse([Array(text.utf8)], limits: limits) }
    #expect(result("GET /" + String(repeating: "a", count: 16)) == ["414"])
    #expect(result(post + "A: " + String(repeating: "a", count: 40)) == ["431"])
    #expect(result(post + "A:\r\nB:\r\nC:\r\n") == ["431"])
    #expect(result(post + "Content-Length: 4\r\n\r\nabcd") == ["POST / @h keep [abcd]"])
    #expect(result(post + "Content-Length: 5\r\n\r\n") == ["413"])
    #expect(result(chunked + "1;" + String(repeating: "a", count: 1024)) == ["400"])
    #expect(result(chunked + "3\r\nabc\r\n2\r\n") == ["413"])
  }

  @Test func reportsProgressAndGivesUpUnreadBytes() throws {
    var parser = RequestParser()
    let steps: [(String, RequestParser.Progress)] = [
      ("\r\n", .nothing), (post, .partOfHead),
      ("Content-Length: 2\r\n\r\na", .partOfBody(byteCount: 1)), ("brest", .partOfHead),
    ]
    for (text, progress) in steps {
      parser.append(text.utf8)
      _ = try parser.next()
      #expect(parser.progress == progress)
    }
    #expect(parser.takeUnread().text == "rest")
  }

  @Test func damagedInputReadsTheSameWholeOrByteByByte() {
    var generator = SeededGenerator(seed: 1)
    for _ in 0..<500 {
      let bytes = generator.damage(pipeline)
      #expect(parse([bytes]) == parse(bytes.map { [$0] }), "\(bytes.text.debugDescription)")
    }
  }
}
