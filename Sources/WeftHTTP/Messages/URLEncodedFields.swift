/// The names and values of a query or a posted form, in order. A name may repeat.
public struct URLEncodedFields: Sendable {
  package var pairs: [(name: String, value: String)]

  package init(_ pairs: [(name: String, value: String)]) {
    self.pairs = pairs
  }

  package init(parsing bytes: some Sequence<UInt8>) {
    pairs = Array(bytes).split(separator: .ascii("&")).map { pair in
      let (name, value) = pair.cut(at: "=")
      return (
        PercentEncoding.decodeFormComponent(name),
        value.map(PercentEncoding.decodeFormComponent) ?? ""
      )
    }
  }

  /// The first value for a name.
  public subscript(name: String) -> String? {
    pairs.first { $0.name == name }?.value
  }

  /// Every value for a name, as a multiple select or a group of checkboxes sends them.
  public func values(for name: String) -> [String] {
    pairs.filter { $0.name == name }.map(\.value)
  }

  /// Leaves `name` with this one value, in the place of its first, or with none.
  package mutating func set(_ name: String, to value: String?) {
    let index = pairs.firstIndex { $0.name == name } ?? pairs.count
    pairs.removeAll { $0.name == name }
    if let value { pairs.insert((name, value), at: index) }
  }

  package var encoded: String {
    pairs.map { "\($0.name.escapedForURL)=\($0.value.escapedForURL)" }.joined(separator: "&")
  }

  /// `url` with these fields at the end of its query.
  package func added(to url: String) -> String {
    let start = url.prefix { $0 != "#" }
    let separator = pairs.isEmpty ? "" : start.contains("?") ? "&" : "?"
    return "\(start)\(separator)\(encoded)\(url[start.endIndex...])"
  }
}
