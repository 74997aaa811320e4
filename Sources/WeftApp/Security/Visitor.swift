/// Who is at the other end of a tab. The guards and loaders of the tab's later pages run for them.
final class Visitor {
  /// These headers describe the handshake and not the visitor, or have been taken into account.
  private static let droppedHeaders: Set = [
    "accept", "accept-encoding", "cache-control", "connection", "cookie", "origin", "pragma",
    "upgrade", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto",
  ]

  let session: CookieSession
  /// The id of the browser, unless it refuses cookies.
  private(set) var browser: String?
  /// The headers of the latest socket, a line for each. One string takes far less memory than many.
  private var headers = ""
  private var cookieHash = 0
  private var clientAddress: String?
  private var isSecure = false

  init(session: CookieSession) {
    self.session = session
  }

  /// Whether `request` has the cookies that the latest socket had.
  func hasSameCookies(as request: Request) -> Bool {
    cookieHash == request.headers.values(for: "Cookie").hashValue
  }

  /// Takes over what a socket's handshake says. From here on the page may change the session, and
  /// `onChange` is called on any thread when it does.
  func update(from upgrade: Request, onChange: @escaping @Sendable () -> Void) {
    var lines = upgrade.headers.fields.compactMap { field in
      let name = field.name.lowercased()
      let isDropped = name.hasPrefix("sec-") || Self.droppedHeaders.contains(name)
      return isDropped ? nil : "\(field.name):\(field.value)"
    }
    let cookieFields = upgrade.headers.values(for: "Cookie")
    // The session is kept open, so its cookie is not needed.
    let cookies = cookieFields.flatMap { $0.split(separator: ";") }
      .compactMap { String($0).trimmedUnlessBlank }
      .filter { !$0.hasPrefix(Gatekeeper.sessionCookie + "=") }
    if !cookies.isEmpty { lines.append("Cookie:" + cookies.joined(separator: "; ")) }
    headers = lines.joined(separator: "\n")
    cookieHash = cookieFields.hashValue
    browser = upgrade.browser
    clientAddress = upgrade.clientAddress
    isSecure = upgrade.isSecure

    // What a loader has changed with no response to carry it is dropped.
    let fresh = upgrade.session.state.withLock { $0 }
    session.state.withLock { state in
      state = CookieSession.State(
        stored: fresh.stored, current: fresh.stored, expires: fresh.expires,
        isWritable: browser != nil, onChange: onChange)
    }
  }

  /// Returns the request that this visitor's browser would make for `target`.
  func request(for target: String) throws(HTTPError) -> Request {
    var request = try Request(target: target, clientAddress: clientAddress, isSecure: isSecure)
    for line in headers.utf8.split(separator: UInt8(ascii: "\n")) {
      let name = line.prefix { $0 != UInt8(ascii: ":") }
      let value = line[name.endIndex...].dropFirst()
      request.headers.append(
        String(decoding: name, as: UTF8.self), String(decoding: value, as: UTF8.self))
    }
    request.visitor = session
    return request
  }
}
