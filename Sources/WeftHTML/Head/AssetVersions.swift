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

  /// Markup that is cut at the end of each URL that may get a hash.
  struct LinkedMarkup {
    fileprivate var pieces: [(text: String, url: String?)] = []

    /// Takes markup as Weft writes it, in which only the delimiters of attributes are bare quotes.
    init(_ markup: String) {
      var start = markup.startIndex
      for tag in markup.utf8.split(separator: UInt8(ascii: "<")) {
        guard let url = Self.url(in: tag) else { continue }
        pieces.append((String(markup.unicodeScalars[start..<url.endIndex]), String(url)))
        start = url.endIndex
      }
      pieces.append((String(markup.unicodeScalars[start...]), nil))
    }

    private static func url(in tag: Substring.UTF8View) -> Substring? {
      let isScript = tag.starts(with: "script ".utf8)
      guard isScript || tag.starts(with: "link ".utf8) else { return nil }
      let parts = tag.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false).map(
        Substring.init)
      func value(of name: String) -> Substring? {
        parts.dropLast().firstIndex { $0.hasSuffix(" \(name)=") }.map { parts[$0 + 1] }
      }

      guard let url = value(of: isScript ? "src" : "href") else { return nil }
      let kind = value(of: isScript ? "type" : "rel") ?? ""
      // Other files are also named where no hash is added: a module in an import, a font in CSS.
      let isLinkedOnlyHere =
        isScript ? kind != "module" : url.hasSuffix(".css") || kind.hasSuffix("icon")
      return isLinkedOnlyHere ? url : nil
    }
  }

  package func applied(to markup: String) -> String { applied(to: LinkedMarkup(markup)) }

  func applied(to markup: LinkedMarkup) -> String {
    markup.pieces.reduce(into: "") { result, piece in
      result += piece.text
      if let hash = piece.url.flatMap(version) { result += "?\(Self.parameter)=\(hash)" }
    }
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
