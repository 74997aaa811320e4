import WeftHTTP

extension FuzzTarget {
  /// Requests are the same however they are split, keep to the limits, and cannot forge a response.
  static let http = FuzzTarget(
    name: "http", seeds: { requests.map { Array($0.replacing("\n", with: "\r\n").utf8) } },
    check: { bytes in
      let (whole, split) = (Reading(of: [bytes[...]]), Reading(of: bytes.pieces))
      try require(whole.summaries == split.summaries, "split input gives the same requests")
      try require((whole.error == nil) == (split.error == nil), "split input is refused alike")
      // A whole URL as the target gives a request a `Host` field that it did not send.
      let added = bytes.firstRange(of: "://".utf8) == nil ? 0 : 1
      for request in whole.requests {
        let count = request.headers.fields.count - added
        try require(count <= limits.headerCount, "headers keep to their limit")
        try answer(request)
      }
      return whole.error == nil && !whole.requests.isEmpty
    })

  fileprivate static var limits: RequestLimits {
    var limits = RequestLimits()
    (limits.requestLineSize, limits.headerSize) = (200, 600)
    (limits.headerCount, limits.bodySize) = (12, 300)
    return limits
  }

  /// Does with a request what routes do, and echoes its text in each part of a response.
  private static func answer(_ request: Request) throws {
    try require(request.body.count <= limits.bodySize, "a body keeps to its limit")
    _ = (request.keepsAlive, request.hasCached(entityTag: "\"a\""))
    _ = WebSocketHandshake.response(to: request, terms: DeflateTerms(offeredIn: request))
    let part = Response.text("0123456789").ranged(for: request)
    try require(
      part.body.isEmpty || Array("0123456789".utf8).firstRange(of: part.body) != nil,
      "a range is part of the whole")

    let texts =
      request.pathSegments
      + [try? request.query("q", as: String.self), try? request.form["q"], request.cookie("q")]
      .compactMap { $0 }
    let text = texts.joined()
    var response = Response.redirect(to: text)
    response.setCookie("q", to: text)
    response.headers["Content-Disposition"] = ContentDisposition.attachment(named: text)
    response.headers["Echo"] = text
    func lineCount(_ response: Response) -> Int {
      EncodedResponse(response, to: request).bytes.count { $0 == 0x0A || $0 == 0x0D }
    }
    let blank = Response(status: response.status, body: response.body)
    try require(
      lineCount(response) == lineCount(blank) + 2 * response.headers.fields.count,
      "each header of a response is one line")

    let cookie = response.headers["Set-Cookie"]?.prefix { $0 != ";" } ?? ""
    let next = try Request(target: "/", headers: ["Cookie": String(cookie)])
    try require(next.cookie("q") == text, "a cookie comes back as it was set")
  }

  private static let requests = [
    "GET /a/b%20c?q=%0D%0A%00+1&r HTTP/1.1\nHost: a.test\nCookie: p=1; q=%C3%A9\n\n",
    "HEAD http://a.test/ HTTP/1.0\nConnection: keep-alive\nIf-None-Match: W/\"a\", *\n\n",
    "GET /f HTTP/1.1\nHost: a\nRange: bytes=2-5\n\nOPTIONS * HTTP/1.1\nHost: a\n\n",
    """
    POST /f HTTP/1.1\nHost: a\nExpect: 100-continue\nContent-Length: 9
    Content-Type: application/x-www-form-urlencoded\n\nq=a+b&r=1
    """,
    "PUT / HTTP/1.1\nHost: a\nTransfer-Encoding: chunked\n\n3;x=\"y\"\nabc\nA\n0123456789\n0\nT: 1\n\n",
    """
    GET /s HTTP/1.1\nHost: a\nUpgrade: websocket\nConnection: Upgrade\nSec-WebSocket-Version: 13
    Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==
    Sec-WebSocket-Extensions: permessage-deflate; server_max_window_bits=10\n\n
    """,
  ]
}

private struct Reading {
  var requests: [Request] = []
  var error: HTTPError?

  init(of pieces: [ArraySlice<UInt8>]) {
    var parser = RequestParser(limits: FuzzTarget.limits)
    do {
      for piece in pieces {
        parser.append(piece)
        while let event = try parser.next() {
          if case .request(let request) = event { requests.append(request) }
        }
      }
    } catch {
      self.error = error
    }
  }

  var summaries: [[AnyHashable]] { requests.map { [$0.method, $0.target, $0.headers, $0.body] } }
}
