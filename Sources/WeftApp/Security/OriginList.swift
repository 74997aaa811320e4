/// The origins of other sites' pages that an app has named.
struct OriginList: Sendable {
  private var origins: Set<String> = []

  /// `setting` names the list in an error.
  init(_ texts: [String], in setting: String) throws(SetupError) {
    for text in texts {
      guard let origin = Self.origin(from: text) else {
        throw SetupError(
          description: "\"\(text)\" in \(setting) is not an origin. Write a scheme, a host and "
            + "any port, such as https://shop.example, with no path or wildcard.")
      }
      origins.insert(origin)
    }
  }

  /// Whether one of these sites' pages made `request`.
  func contains(originOf request: Request) -> Bool {
    request.headers["Origin"].map { origins.contains($0.lowercased()) } ?? false
  }

  /// Returns `text` as a browser would send it: in lower case, with no slash and no default port.
  private static func origin(from text: String) -> String? {
    let pattern = #/\s*(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?/?\s*/#
    guard let (_, scheme, host, port) = text.lowercased().wholeMatch(of: pattern)?.output else {
      return nil
    }
    let isDefault = port == (scheme == "https" ? ":443" : ":80")
    return "\(scheme)://\(host)\(isDefault ? "" : port ?? "")"
  }
}
