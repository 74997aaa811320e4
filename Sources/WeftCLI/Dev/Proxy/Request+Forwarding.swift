import Weft

extension Request {
  var isUpgrade: Bool { headers["Upgrade"] != nil }
  var isForDocument: Bool { method == .get && headers["Accept"]?.contains("text/html") == true }
  var isForStylesheet: Bool { method == .get && path.hasSuffix(".css") && !isReserved }

  /// The request as it goes to the app: alone on its connection, so that the response ends with that.
  ///
  /// - Parameter wholeAndPlain: Whether the response has to be one that can be edited.
  func forwarded(for peer: String?, wholeAndPlain: Bool) -> [UInt8] {
    var headers = headers
    // An upgrade that the app declines must not leave the client a way round the proxy.
    headers["Connection"] = isUpgrade ? "Upgrade, close" : "close"
    headers["Expect"] = nil
    if headers["Transfer-Encoding"].take() != nil { headers["Content-Length"] = "\(body.count)" }
    if wholeAndPlain {
      for name in ["Accept-Encoding", "If-None-Match", "Range"] { headers[name] = nil }
    }
    // Otherwise the app would take every visitor for local, and show them its inspector.
    if peer.map(Loopback.contains) != true { headers.append("X-Forwarded-For", peer ?? "unknown") }
    let fields = headers.fields.map { "\($0.name): \($0.value)\r\n" }.joined()
    return "\(method.name) \(target) HTTP/1.1\r\n\(fields)\r\n".utf8 + body
  }
}
