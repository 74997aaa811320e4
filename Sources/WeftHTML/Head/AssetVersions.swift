/// Adds the hash of each linked file to its URL, as a head goes out to a browser.
///
/// Views, tests and patch logs know only the plain URLs, so a changed stylesheet is no change to them.
package struct AssetVersions: Sendable {
  /// The query parameter that holds the hash.
  package static let parameter = "v"

  /// Stands for all of the app's scripts together. It is empty if there are none.
  package let scriptsHash: String
  /// The links of the app's head that a live page can swap for later versions.
  package private(set) var appStylesheets = ""
  private let hash: @Sendable (_ path: String) -> String?

  /// Marks the stylesheets in `appHead` that have a hash as the client's to replace.
  package init(
    appHead: HTMLNode, scriptsHash: String, hash: @escaping @Sendable (_ path: String) -> String?
  ) {
    self.scriptsHash = scriptsHash
    self.hash = hash
    for element in appHead.children where element.attribute("rel") == "stylesheet" {
      guard element.attribute("href").flatMap(version) != nil else { continue }
      element.setAttribute(ReservedAttribute.head, to: "")
      appStylesheets += element.outerHTML()
    }
  }

  /// Takes markup as Weft writes it, in which only the delimiters of attributes are bare quotes.
  package func applied(to markup: String) -> String {
    markup.utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
      .map(versioned(tag:)).joined(separator: "<")
  }

  private func versioned(tag: Substring.UTF8View) -> String {
    let isScript = tag.starts(with: "script ".utf8)
    guard isScript || tag.starts(with: "link ".utf8) else { return String(Substring(tag)) }
    var parts = tag.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
      .map { String(Substring($0)) }
    func indexOfValue(_ name: String) -> Int? {
      parts.dropLast().firstIndex { $0.hasSuffix(" \(name)=") }.map { $0 + 1 }
    }

    if let url = indexOfValue(isScript ? "src" : "href") {
      let kind = indexOfValue(isScript ? "type" : "rel").map { parts[$0] } ?? ""
      // Other files are also named where no hash is added: a module in an import, a font in CSS.
      let isLinkedOnlyHere =
        isScript ? kind != "module" : parts[url].hasSuffix(".css") || kind.hasSuffix("icon")
      if isLinkedOnlyHere, let hash = version(of: parts[url]) {
        parts[url] += "?\(Self.parameter)=\(hash)"
      }
    }
    return parts.joined(separator: "\"")
  }

  private func version(of url: String) -> String? {
    let isPlainPath =
      url.hasPrefix("/") && !url.hasPrefix("//") && !url.utf8.contains { "?#&".utf8.contains($0) }
    return isPlainPath ? hash(url) : nil
  }
}

extension EnvironmentValues {
  package var assetVersions: AssetVersions? {
    get { self[ofType: AssetVersions.self] }
    set { self[ofType: AssetVersions.self] = newValue }
  }
}
