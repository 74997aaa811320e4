import WeftFoundation

/// Where a page is on its site.
public struct PageLocation: Hashable, Codable, Sendable, CustomStringConvertible {
  /// The path and query, such as `/orders?page=2`.
  public let description: String

  /// Takes a path with an optional query. A fragment is dropped.
  package init(_ url: String) {
    description = String(url.unicodeScalars.prefix { $0 != "#" })
  }

  /// Creates a location with `query` escaped, as for a `Link` or for `navigate`. A nil value is left out.
  public init(_ path: String, query: KeyValuePairs<String, String?>) {
    self.init(
      URLEncodedFields(query.compactMap { name, value in value.map { (name: name, value: $0) } })
        .added(to: path))
  }

  /// The path, still percent-encoded.
  public var path: String { String(description.unicodeScalars.prefix { $0 != "?" }) }

  /// The query's parameters: `location.query["page"]`.
  public var query: URLEncodedFields {
    URLEncodedFields(parsing: description.utf8.drop { $0 != UInt8(ascii: "?") }.dropFirst())
  }

  package func replacingQuery(with query: URLEncodedFields) -> PageLocation {
    PageLocation(query.pairs.isEmpty ? path : "\(path)?\(query.encoded)")
  }

  /// The path, query and fragment that a link on this page leads to, or nil if it names a site.
  package func resolve(_ reference: String) -> String? {
    let origin = "http://site"
    let reference = reference.asURL
    let namesScheme = reference.prefix { !"/?#".contains($0) }.contains(":")
    if namesScheme || reference.hasPrefix("//") { return nil }
    if reference.hasPrefix("/") { return reference }
    if reference.hasPrefix("?") { return path + reference }
    if reference.hasPrefix("#") || reference.isEmpty { return description + reference }
    let url = URL(string: reference, relativeTo: URL(string: origin + path))
    return url.map { String($0.absoluteString.dropFirst(origin.count)) }
  }
}

extension HTMLAttribute {
  /// A link's URL with `query` escaped and added to it. A nil value is left out.
  ///
  /// ```swift
  /// a(.href("/orders", query: ["q": search, "page": "\(page + 1)"])) { "Next" }
  /// ```
  public static func href(_ url: String, query: KeyValuePairs<String, String?>) -> Self {
    let pairs = query.compactMap { name, value in value.map { (name: name, value: $0) } }
    return href(URLEncodedFields(pairs).added(to: url))
  }
}
