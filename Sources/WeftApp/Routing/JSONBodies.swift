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
