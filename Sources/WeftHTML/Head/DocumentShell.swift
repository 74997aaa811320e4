/// The HTML document around a page's body.
package struct DocumentShell: Sendable {
  /// The shell of Weft's own pages, which must not take on the app's looks.
  package static let plain = DocumentShell(language: "en", head: "")

  private var start: String
  private let appHead: String
  private let appLinks: AssetVersions.LinkedMarkup
  private let versions: AssetVersions?

  /// Stands for the app's scripts, so that a page can tell when they have changed.
  package var scriptsHash: String { versions?.scriptsHash ?? "" }

  package init(language: String, head: String, versions: AssetVersions? = nil) {
    start = Self.start(in: language)
    appHead = head
    appLinks = AssetVersions.LinkedMarkup(head)
    self.versions = versions
  }

  /// Returns the shell of a page in another language.
  package func translated(into language: String?) -> Self {
    guard let language else { return self }
    var shell = self
    shell.start = Self.start(in: language)
    return shell
  }

  private static func start(in language: String) -> String {
    let html = HTMLNode(element: "html")
    html.setAttribute("lang", to: language)
    if LanguageTag(language).isRightToLeft { html.setAttribute("dir", to: "rtl") }
    return
      "<!DOCTYPE html>\(html.outerHTML().dropLast("</html>".count))<head><meta charset=\"utf-8\">"
      + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
  }

  /// Nothing follows the body's end tag, since a parser would add even a newline to the body.
  package func document(title: String, head: String, body: String, script: String = "") -> String {
    String(
      decoding: bytes(title: title, head: head, body: Array(body.utf8), script: script),
      as: UTF8.self)
  }

  package func bytes(title: String, head: String, body: [UInt8], script: String) -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(body.count + 1024)
    bytes.append(text: start + "<title>")
    bytes.append(escaping: title)
    let head = versions.map { $0.applied(to: appLinks) + $0.applied(to: head) } ?? appHead + head
    for text in ["</title>", script, head, "</head><body>"] { bytes.append(text: text) }
    bytes += body
    bytes.append(text: "</body></html>")
    return bytes
  }
}
