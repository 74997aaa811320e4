/// The status of a response.
public struct HTTPStatus: Hashable, Codable, Sendable, CustomStringConvertible {
  /// The three-digit code, such as 404.
  public let code: Int

  /// Creates a status. A code outside `100...599` cannot be sent, and becomes 500.
  public init(code: Int) {
    self.code = (100...599).contains(code) ? code : 500
  }

  /// The standard phrase for the code, such as "Not Found"; empty for an uncommon code.
  public var reason: String { Self.reasons[code] ?? "" }

  /// The code and its phrase.
  public var description: String { reason.isEmpty ? "\(code)" : "\(code) \(reason)" }

  /// Whether a response with this status may have a body (RFC 9112 §6.3).
  var allowsBody: Bool { code >= 200 && self != .noContent && self != .notModified }

  /// 101 Switching Protocols.
  public static let switchingProtocols = HTTPStatus(code: 101)
  /// 200 OK.
  public static let ok = HTTPStatus(code: 200)
  /// 201 Created.
  public static let created = HTTPStatus(code: 201)
  /// 202 Accepted.
  public static let accepted = HTTPStatus(code: 202)
  /// 204 No Content.
  public static let noContent = HTTPStatus(code: 204)
  /// 301 Moved Permanently.
  public static let movedPermanently = HTTPStatus(code: 301)
  /// 302 Found.
  public static let found = HTTPStatus(code: 302)
  /// 303 See Other.
  public static let seeOther = HTTPStatus(code: 303)
  /// 304 Not Modified.
  public static let notModified = HTTPStatus(code: 304)
  /// 307 Temporary Redirect.
  public static let temporaryRedirect = HTTPStatus(code: 307)
  /// 308 Permanent Redirect.
  public static let permanentRedirect = HTTPStatus(code: 308)
  /// 400 Bad Request.
  public static let badRequest = HTTPStatus(code: 400)
  /// 401 Unauthorized.
  public static let unauthorized = HTTPStatus(code: 401)
  /// 403 Forbidden.
  public static let forbidden = HTTPStatus(code: 403)
  /// 404 Not Found.
  public static let notFound = HTTPStatus(code: 404)
  /// 405 Method Not Allowed.
  public static let methodNotAllowed = HTTPStatus(code: 405)
  /// 408 Request Timeout.
  public static let requestTimeout = HTTPStatus(code: 408)
  /// 409 Conflict.
  public static let conflict = HTTPStatus(code: 409)
  /// 410 Gone.
  public static let gone = HTTPStatus(code: 410)
  /// 413 Content Too Large.
  public static let contentTooLarge = HTTPStatus(code: 413)
  /// 414 URI Too Long.
  public static let uriTooLong = HTTPStatus(code: 414)
  /// 415 Unsupported Media Type.
  public static let unsupportedMediaType = HTTPStatus(code: 415)
  /// 417 Expectation Failed.
  public static let expectationFailed = HTTPStatus(code: 417)
  /// 422 Unprocessable Content.
  public static let unprocessableContent = HTTPStatus(code: 422)
  /// 426 Upgrade Required.
  public static let upgradeRequired = HTTPStatus(code: 426)
  /// 429 Too Many Requests.
  public static let tooManyRequests = HTTPStatus(code: 429)
  /// 431 Request Header Fields Too Large.
  public static let headerFieldsTooLarge = HTTPStatus(code: 431)
  /// 500 Internal Server Error.
  public static let internalServerError = HTTPStatus(code: 500)
  /// 501 Not Implemented.
  public static let notImplemented = HTTPStatus(code: 501)
  /// 502 Bad Gateway.
  public static let badGateway = HTTPStatus(code: 502)
  /// 503 Service Unavailable.
  public static let serviceUnavailable = HTTPStatus(code: 503)
  /// 505 HTTP Version Not Supported.
  public static let versionNotSupported = HTTPStatus(code: 505)

  private static let reasons = [
    101: "Switching Protocols",
    200: "OK",
    201: "Created",
    202: "Accepted",
    204: "No Content",
    206: "Partial Content",
    301: "Moved Permanently",
    302: "Found",
    303: "See Other",
    304: "Not Modified",
    307: "Temporary Redirect",
    308: "Permanent Redirect",
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    406: "Not Acceptable",
    408: "Request Timeout",
    409: "Conflict",
    410: "Gone",
    412: "Precondition Failed",
    413: "Content Too Large",
    414: "URI Too Long",
    415: "Unsupported Media Type",
    416: "Range Not Satisfiable",
    417: "Expectation Failed",
    422: "Unprocessable Content",
    426: "Upgrade Required",
    429: "Too Many Requests",
    431: "Request Header Fields Too Large",
    500: "Internal Server Error",
    501: "Not Implemented",
    502: "Bad Gateway",
    503: "Service Unavailable",
    504: "Gateway Timeout",
    505: "HTTP Version Not Supported",
  ]
}
