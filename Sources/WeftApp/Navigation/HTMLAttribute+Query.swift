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
