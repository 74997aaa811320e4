/// An HTTP request, with its whole body.
public struct Request: Sendable {
  /// The method.
  public let method: HTTPMethod
  /// The path and query as they were sent, such as `/orders/7?tab=items`.
  public let target: String
  /// The target up to its query, still percent-encoded.
  public let path: String
  /// The header fields.
  public var headers: HTTPHeaders
  /// The body, with any chunked framing removed.
  public var body: [UInt8]
  /// The visitor's IP address: that of the connection, or the one that a trusted proxy names.
  public package(set) var clientAddress: String?
  /// Whether the visitor came by HTTPS, to this server or to a trusted proxy.
  public package(set) var isSecure: Bool

  /// The path's non-empty segments. They are decoded after splitting, so one may contain a slash.
  package let pathSegments: [String]
  /// The values of the matched route's `:name` segments.
  package var parameters: [String: String] = [:]
  /// What the layer above hands to a route along with the request.
  package var context: (any Sendable)?
  /// The visitor's session, once the layer above has opened it.
  package var visitor: (any Sendable)?

  /// The target after its `?`, still percent-encoded.
  let rawQuery: String
  var version = HTTPVersion.http11

  /// Creates a request. `clientAddress` and `isSecure` describe the connection that it came on.
  ///
  /// - Throws: A 400 error unless `target` is a well-formed path with an optional query.
  public init(
    method: HTTPMethod = .get, target: String, headers: HTTPHeaders = [:], body: [UInt8] = [],
    clientAddress: String? = nil, isSecure: Bool = false
  ) throws(HTTPError) {
    guard target.utf8.first == .ascii("/") || (method == .options && target == "*") else {
      throw HTTPError(.badRequest, "The request target must start with a slash.")
    }
    guard target.utf8.allSatisfy({ $0.isFieldContent && !$0.isBlank && $0 != .ascii("#") }) else {
      throw HTTPError(.badRequest, "The request target has a character that must be escaped.")
    }
    let (path, query) = target.utf8.cut(at: "?")
    self.method = method
    self.target = target
    self.path = String(decoding: path, as: UTF8.self)
    self.rawQuery = query.map { String(decoding: $0, as: UTF8.self) } ?? ""
    self.headers = headers
    self.body = body
    self.clientAddress = clientAddress
    self.isSecure = isSecure
    self.pathSegments = try path.split(separator: .ascii("/")).map { segment throws(HTTPError) in
      guard let decoded = PercentEncoding.decodePathSegment(segment) else {
        throw HTTPError(.badRequest, "The path is not valid percent-encoded UTF-8.")
      }
      return decoded
    }
  }

  /// The same request from the same visitor, for another path and query.
  package func retargeted(to target: String) throws(HTTPError) -> Request {
    var request = try Request(method: method, target: target, headers: headers, body: body)
    request.clientAddress = clientAddress
    request.isSecure = isSecure
    request.context = context
    request.visitor = visitor
    request.version = version
    return request
  }

  /// Whether the client will reuse the connection (RFC 9112 §9.3).
  package var keepsAlive: Bool {
    !headers.list("Connection", contains: "close")
      && (version == .http11 || headers.list("Connection", contains: "keep-alive"))
  }
}

enum HTTPVersion {
  case http10, http11
}

extension Request {
  /// Whether `Accept-Encoding` allows gzip (RFC 9110 §12.5.3).
  var acceptsGzip: Bool {
    let codings = headers.list("Accept-Encoding").map {
      $0.lowercased().members(separatedBy: ";")
    }
    guard
      let coding = codings.first(where: { $0.first == "gzip" })
        ?? codings.first(where: { $0.first == "*" })
    else { return false }
    guard let weight = coding.first(where: { $0.hasPrefix("q=") }) else { return true }
    return (Double(weight.dropFirst(2)) ?? 0) > 0
  }

  /// Whether `If-None-Match` names `entityTag`, by weak comparison (RFC 9110 §13.1.2).
  package func hasCached(entityTag: String) -> Bool {
    headers.list("If-None-Match").contains {
      $0 == "*" || $0.trimmingPrefix("W/") == entityTag.trimmingPrefix("W/")
    }
  }
}
