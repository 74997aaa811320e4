/// The path that an app is served under, such as `/shop`.
///
/// The app knows only its own paths. Weft adds the prefix to those that go out to a browser, and
/// takes it off those that come in.
package struct PathPrefix: Equatable, Sendable {
  package static let none = PathPrefix(segments: [])

  /// It is empty, or a path with no slash at its end.
  package let path: String

  private init(segments: [Substring]) {
    path = segments.map { "/" + $0 }.joined()
  }

  /// Takes `shop`, `/shop` and `/shop/` alike. Fails if a URL would have to escape any of it.
  package init?(_ text: String) {
    let segments = text.split(separator: "/")
    let isPlain = segments.allSatisfy { segment in
      segment != "." && segment != ".."
        && segment.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._~".contains($0)) }
    }
    guard isPlain else { return nil }
    self.init(segments: segments)
  }

  /// Returns whether `url` starts from the root of its site, and does not name a site.
  package static func applies(to url: String) -> Bool {
    url.utf8.first == UInt8(ascii: "/") && url.utf8.dropFirst().first != UInt8(ascii: "/")
  }

  /// Returns what a browser has to be given for the app's `url`.
  package func added(to url: String) -> String {
    !path.isEmpty && Self.applies(to: url) ? path + url : url
  }

  /// Returns the app's own form of a path with its query, or nil if that is not under the prefix.
  package func removed(from target: String) -> String? {
    guard !path.isEmpty else { return target }
    guard target.utf8.starts(with: path.utf8) else { return nil }
    let rest = target.utf8.dropFirst(path.utf8.count)
    switch rest.first {
    case UInt8(ascii: "/"): return String(Substring(rest))
    case UInt8(ascii: "?"), nil: return "/" + Substring(rest)
    default: return nil
    }
  }
}

extension EnvironmentValues {
  package var prefix: PathPrefix {
    get { self[ofType: PathPrefix.self] ?? PathPrefix.none }
    set { self[ofType: PathPrefix.self] = newValue }
  }

  /// The path that the app is served under, such as `/shop`. It is empty by default.
  ///
  /// Weft adds it to links, sources and redirects. Add it yourself to a path in CSS or in JSON.
  public var pathPrefix: String { prefix.path }
}
