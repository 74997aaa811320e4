extension Response {
  /// The part of a whole response that the request's `Range` asks for (RFC 9110 §14).
  ///
  /// Several ranges, a malformed one or a stale `If-Range` get the whole, as the RFC allows.
  package func ranged(for request: Request) -> Response {
    guard status == .ok, headers["Content-Encoding"] == nil else { return self }
    var response = self
    response.headers["Accept-Ranges"] = "bytes"
    let size = file?.range.count ?? body.count
    guard request.method == .get, satisfies(ifRange: request.headers["If-Range"]),
      let range = request.byteRange(within: size)
    else { return response }
    guard !range.isEmpty else {
      return Response(status: HTTPStatus(code: 416), headers: ["Content-Range": "bytes */\(size)"])
    }

    response.status = HTTPStatus(code: 206)
    response.headers["Content-Range"] = "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)"
    guard var file else {
      response.body = Array(body[range])
      return response
    }
    file.range = file.range.dropFirst(range.lowerBound).prefix(range.count)
    return Response(status: response.status, headers: response.headers, file: file)
  }

  /// Only a strong tag promises that a part fits the parts that the client has.
  private func satisfies(ifRange tag: String?) -> Bool {
    guard let tag else { return true }
    return tag == headers["ETag"] && !tag.hasPrefix("W/")
  }
}

extension Request {
  /// The one range that is asked for, cut to fit. It is empty if none of it exists.
  fileprivate func byteRange(within size: Int) -> Range<Int>? {
    let fields = headers.list("Range")
    guard fields.count == 1, case (let unit, let bounds?) = fields[0].utf8.cut(at: "="),
      unit.trimmedText.matchesIgnoringCase("bytes"),
      case (let before, let after?) = bounds.cut(at: "-")
    else { return nil }
    let first = before.trimmedText
    let last = after.trimmedText
    guard (first + last).utf8.allSatisfy(\.isDigit), first + last != "" else { return nil }

    // Digits fail to parse only when they are missing or too many, and both mean "to the end".
    let start = Int(first) ?? .max
    let end = Int(last) ?? .max
    guard !first.isEmpty else { return size > 0 ? (0..<size).suffix(end) : nil }
    guard start <= end else { return nil }
    return start < size ? start..<min(end, size - 1) + 1 : size..<size
  }
}
