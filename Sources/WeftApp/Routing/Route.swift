/// A plain HTTP route: `Route(.get, "/health") { _ in .text("ok") }`.
public struct Route: Routes {
  /// The route as a list of one.
  public let routes: RouteTable

  /// Creates a route, with paths as for ``Page``. A GET route also answers HEAD.
  ///
  /// `respond` runs on the event loop, and may throw an `HTTPError` or a ``Redirect``.
  public init(
    _ method: HTTPMethod, _ path: String,
    respond: @escaping @Sendable (Request) async throws -> Response
  ) {
    routes = RouteTable(method, path, .respond { try await respond($0) })
  }
}

extension Response {
  /// A JSON response. Keys are sorted, and dates are as JavaScript writes them.
  public static func json(_ value: some Encodable, status: HTTPStatus = .ok) throws -> Response {
    Response(
      status: status, headers: ["Content-Type": "application/json"],
      body: Array(try ScriptJSON.encode(value).utf8))
  }
}

extension Request {
  /// The body as JSON, with dates in ISO 8601: `try request.json(as: Order.self)`.
  ///
  /// - Throws: A 415 error for a body of another type, and a 400 that says what does not decode.
  public func json<Value: Decodable>(as type: Value.Type) throws -> Value {
    let mediaType = headers["Content-Type"]?.lowercased().prefix { $0 != ";" && $0 != " " } ?? ""
    guard mediaType == "application/json" || mediaType.hasSuffix("+json") else {
      throw HTTPError(.unsupportedMediaType, "The body must be sent as application/json.")
    }
    let depth = environment.jsonDepthLimit
    guard body.isJSON(noDeeperThan: depth) else {
      throw HTTPError(.badRequest, "The body must be UTF-8 JSON, at most \(depth) levels deep.")
    }
    do {
      let text = String(decoding: body, as: UTF8.self)
      return try ScriptJSON.decode(type, from: text, called: "The body")
    } catch let error as ScriptError {
      throw HTTPError(.badRequest, error.description)
    }
  }
}
