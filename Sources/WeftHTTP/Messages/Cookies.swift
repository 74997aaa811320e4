extension Request {
  /// The value of a cookie, as it was given to `setCookie`. The visitor can have changed it.
  public func cookie(_ name: String) -> String? {
    let name = name.escapedForURL
    for cookie in headers.values(for: "Cookie").flatMap({ $0.members(separatedBy: ";") }) {
      guard case (let key, let value?) = cookie.utf8.cut(at: "="), key.trimmedText == name else {
        continue
      }
      // Unlike in a form, a plus sign is itself. Cookies that others set often hold Base64.
      return PercentEncoding.decodeStrictly(value) ?? value.trimmedText
    }
    return nil
  }
}

extension Response {
  /// Which requests from other sites carry a cookie.
  public enum SameSite: String, Sendable {
    /// No request from another site carries the cookie.
    case strict = "Strict"
    /// Only requests that follow a link carry the cookie.
    case lax = "Lax"
    /// All requests carry the cookie. It is then always `Secure`, as browsers require.
    case unrestricted = "None"
  }

  /// Sets a cookie. The value can be any text; browsers keep about 4,000 bytes once it is escaped.
  ///
  /// Without `maxAge` it lasts until the browser closes. Over HTTPS, an app makes it `Secure`.
  public mutating func setCookie(
    _ name: String, to value: String, maxAge: Duration? = nil, path: String = "/",
    sameSite: SameSite = .lax, isSecure: Bool = false, isHTTPOnly: Bool = true
  ) {
    // Browsers refuse a cookie with one of these prefixes unless it is secure.
    let needsSecure =
      sameSite == .unrestricted || name.hasPrefix("__Host-") || name.hasPrefix("__Secure-")
    let parts = [
      "\(name.escapedForURL)=\(value.escapedForURL)",
      "Path=\(path.asURL.split(separator: ";" as Character, omittingEmptySubsequences: false).joined(separator: "%3B"))",
      maxAge.map { "Max-Age=\($0.components.seconds)" },
      "SameSite=\(sameSite.rawValue)",
      isSecure || needsSecure ? "Secure" : nil,
      isHTTPOnly ? "HttpOnly" : nil,
    ]
    headers.append("Set-Cookie", parts.compactMap { $0 }.joined(separator: "; "))
  }

  /// Removes the cookie that was set with this name and path.
  public mutating func removeCookie(_ name: String, path: String = "/") {
    setCookie(name, to: "", maxAge: .zero, path: path)
  }

  package mutating func markCookiesSecure() {
    changeCookies { cookie in
      let isSecure = cookie.members(separatedBy: ";").contains { $0.matchesIgnoringCase("Secure") }
      return isSecure ? cookie : cookie + "; Secure"
    }
  }

  /// Puts each cookie's path under `prefix`. Browsers take a `__Host-` one only for the whole site.
  package mutating func scopeCookies(to prefix: String) {
    changeCookies { cookie in
      guard !cookie.hasPrefix("__Host-") else { return cookie }
      return cookie.members(separatedBy: ";").enumerated().map { index, part in
        guard index > 0, part.lowercased().hasPrefix("path=/") else { return part }
        let path = part.dropFirst("path=".count)
        return "Path=" + prefix + (path == "/" ? "" : path)
      }
      .joined(separator: "; ")
    }
  }

  private mutating func changeCookies(_ change: (String) -> String) {
    let cookies = headers.values(for: "Set-Cookie")
    headers["Set-Cookie"] = nil
    for cookie in cookies { headers.append("Set-Cookie", change(cookie)) }
  }
}
