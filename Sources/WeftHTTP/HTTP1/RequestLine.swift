/// The first line of a request (RFC 9112 §3).
struct RequestLine {
  private let method: HTTPMethod
  private let version: HTTPVersion
  /// The path and query.
  private let target: String
  /// The host named by an absolute-form target, which overrides the Host field.
  private let authority: String?

  init(_ line: ArraySlice<UInt8>) throws(HTTPError) {
    let parts = line.split(separator: .space, maxSplits: 2, omittingEmptySubsequences: false)
    guard parts.count == 3, parts[0].isToken,
      let target = String(validating: parts[1], as: UTF8.self)
    else { throw HTTPError(.badRequest, "The request line is malformed.") }
    method = HTTPMethod(String(decoding: parts[0], as: UTF8.self))
    version = try Self.version(parts[2])
    (authority, self.target) = Self.splitAbsoluteForm(target) ?? (nil, target)
  }

  /// The request that this line and `headers` describe, as yet without a body.
  func request(headers: HTTPHeaders) throws(HTTPError) -> Request {
    let hosts = headers.values(for: "Host")
    guard hosts.count == 1 || (hosts.isEmpty && version == .http10) else {
      throw HTTPError(.badRequest, "A request needs exactly one Host header.")
    }
    guard hosts.allSatisfy(Self.isHost), authority.map({ !$0.isEmpty && Self.isHost($0) }) ?? true
    else { throw HTTPError(.badRequest, "The host is malformed.") }
    var request = try Request(method: method, target: target, headers: headers)
    request.version = version
    if let authority { request.headers["Host"] = authority }
    return request
  }

  private static func version(_ text: ArraySlice<UInt8>) throws(HTTPError) -> HTTPVersion {
    let number = Array(text.dropFirst("HTTP/".utf8.count))
    guard text.starts(with: "HTTP/".utf8), number.count == 3,
      number[0].isDigit, number[1] == .ascii("."), number[2].isDigit
    else { throw HTTPError(.badRequest, "The HTTP version is malformed.") }
    guard number[0] == .ascii("1") else { throw HTTPError(.versionNotSupported) }
    return number[2] == .ascii("0") ? .http10 : .http11
  }

  private static func splitAbsoluteForm(_ target: String) -> (String?, String)? {
    let scheme = ["http://", "https://"].first {
      target.utf8.starts(with: $0.utf8) { $0.lowercased == $1 }
    }
    guard let scheme else { return nil }
    let rest = target.utf8.dropFirst(scheme.utf8.count)
    let authority = rest.prefix { $0 != .ascii("/") && $0 != .ascii("?") }
    let path = rest[authority.endIndex...]
    return (
      String(decoding: authority, as: UTF8.self),
      (path.first == .ascii("/") ? "" : "/") + String(decoding: path, as: UTF8.self)
    )
  }

  private static func isHost(_ text: String) -> Bool {
    text.utf8.allSatisfy { $0.isAlphanumeric || "-._~:[]%!$&'()*+;=".utf8.contains($0) }
  }
}
