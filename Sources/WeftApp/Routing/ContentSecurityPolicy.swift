/// What a browser lets a document load and run.
struct ContentSecurityPolicy: Sendable {
  static let headerName = "Content-Security-Policy"

  /// Style modifiers are `style` attributes, and shapes and icons are `data:` images.
  static let standard = ContentSecurityPolicy(directives: [
    ("default-src", ["'self'"]),
    ("script-src", ["'self'"]),
    ("style-src", ["'self'", "'unsafe-inline'"]),
    ("img-src", ["'self'", "data:", "blob:"]),
    ("object-src", ["'none'"]),
    ("base-uri", ["'self'"]),
    ("frame-ancestors", ["'self'"]),
  ])

  private var directives: [(name: String, sources: [String])]

  var header: String {
    directives.map { ([$0.name] + $0.sources).joined(separator: " ") }.joined(separator: "; ")
  }

  /// Adds the sources of `text`, which has the header's syntax.
  func extended(by text: String) -> Self {
    var policy = self
    for directive in text.split(separator: ";") {
      let words = directive.split(whereSeparator: \.isWhitespace).map(String.init)
      if let name = words.first { policy.add(Array(words.dropFirst()), to: name.lowercased()) }
    }
    return policy
  }

  private mutating func add(_ added: [String], to name: String) {
    var sources = sources(of: name)
    for source in added where !sources.contains(source) { sources.append(source) }
    // `'none'` counts only where it stands alone.
    sources = added == ["'none'"] ? added : sources.filter { $0 != "'none'" || added.isEmpty }
    if let index = directives.firstIndex(where: { $0.name == name }) {
      directives[index].sources = sources
    } else {
      directives.append((name, sources))
    }
  }

  /// Naming a directive stops it from falling back to another, so it starts with that one's sources.
  private func sources(of name: String) -> [String] {
    if let own = directives.first(where: { $0.name == name }) { return own.sources }
    if name.hasSuffix("-elem") || name.hasSuffix("-attr") {
      return sources(of: String(name.dropLast("-elem".count)))
    }
    return name.hasSuffix("-src") ? sources(of: "default-src") : []
  }
}

extension Routes {
  /// Adds sources to the content security policy of these routes, in that header's syntax.
  ///
  /// ```swift
  /// Page("/pay") { Checkout() }.contentSecurityPolicy("frame-src https://pay.example")
  /// ```
  ///
  /// A link between pages with different policies is a real page load.
  public func contentSecurityPolicy(_ additions: String) -> some Routes {
    table.changingEntries { $0.policyAdditions = additions + ";" + $0.policyAdditions }
  }
}
