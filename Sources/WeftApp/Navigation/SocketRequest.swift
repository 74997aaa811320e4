/// What a tab keeps of its socket's request, for the guards and loaders of later pages.
struct SocketRequest {
  /// These describe the handshake and not the visitor, or have been taken into account.
  private static let droppedNames: Set = [
    "accept", "accept-encoding", "cache-control", "connection", "cookie", "origin", "pragma",
    "upgrade", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto",
  ]

  /// A line for each field. One string takes far less memory than two for each.
  private let fields: String
  private let clientAddress: String?
  private let isSecure: Bool

  init(_ request: Request) {
    var lines = request.headers.fields.compactMap { field in
      let name = field.name.lowercased()
      let isDropped = name.hasPrefix("sec-") || Self.droppedNames.contains(name)
      return isDropped ? nil : "\(field.name):\(field.value)"
    }
    // The tab has its session, opened.
    let cookies = request.headers.values(for: "Cookie").flatMap { $0.split(separator: ";") }
      .compactMap { String($0).trimmedUnlessBlank }
      .filter { !$0.hasPrefix(Gatekeeper.sessionCookie + "=") }
    if !cookies.isEmpty { lines.append("Cookie:" + cookies.joined(separator: "; ")) }
    fields = lines.joined(separator: "\n")
    (clientAddress, isSecure) = (request.clientAddress, request.isSecure)
  }

  /// The id of the browser, unless it refuses cookies.
  var browser: String? { try? request(for: "/").browser }

  func request(for target: String) throws(HTTPError) -> Request {
    var request = try Request(target: target)
    for line in fields.utf8.split(separator: UInt8(ascii: "\n")) {
      let name = line.prefix { $0 != UInt8(ascii: ":") }
      let value = line[name.endIndex...].dropFirst()
      request.headers.append(
        String(decoding: name, as: UTF8.self), String(decoding: value, as: UTF8.self))
    }
    (request.clientAddress, request.isSecure) = (clientAddress, isSecure)
    return request
  }
}
