import WeftFoundation

/// The server's side of the opening handshake (RFC 6455 §4.2).
package enum WebSocketHandshake {
  private static let keySuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

  /// A 101 response if `request` is a valid handshake, and otherwise a 4xx that says why not.
  package static func response(to request: Request, terms: DeflateTerms? = nil) -> Response {
    guard request.method == .get else {
      return refusal(.methodNotAllowed, "A WebSocket opens with GET.", ["Allow": "GET"])
    }
    guard request.version == .http11, request.headers.list("Upgrade", contains: "websocket"),
      request.headers.list("Connection", contains: "upgrade")
    else {
      return refusal(.upgradeRequired, "This address is a WebSocket.", ["Upgrade": "websocket"])
    }
    guard request.headers.values(for: "Sec-WebSocket-Version") == ["13"] else {
      return refusal(
        .upgradeRequired, "The WebSocket version must be 13.",
        ["Upgrade": "websocket", "Sec-WebSocket-Version": "13"])
    }
    let keys = request.headers.values(for: "Sec-WebSocket-Key")
    guard keys.count == 1, Data(base64Encoded: keys[0])?.count == 16 else {
      return refusal(.badRequest, "Sec-WebSocket-Key must be 16 bytes in base64.")
    }
    let accept = Data(Hash.sha1(Array((keys[0] + keySuffix).utf8))).base64EncodedString()
    var headers: HTTPHeaders = ["Upgrade": "websocket", "Sec-WebSocket-Accept": accept]
    headers["Sec-WebSocket-Extensions"] = terms?.fieldValue
    return Response(status: .switchingProtocols, headers: headers)
  }

  private static func refusal(
    _ status: HTTPStatus, _ message: String, _ headers: HTTPHeaders = [:]
  ) -> Response {
    var response = Response.text(message, status: status)
    for field in headers.fields { response.headers.append(field.name, field.value) }
    return response
  }
}
