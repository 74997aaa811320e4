import WeftHTML
import WeftLive

/// The HTML document around a page's body.
package struct DocumentShell: Sendable {
  /// For Weft's own pages, which must not take on the app's looks.
  static let plain = DocumentShell(language: "en", head: "")

  private let start: String
  private let appHead: String

  init(language: String, head: String) {
    let html = HTMLNode(element: "html")
    html.setAttribute("lang", to: language)
    start =
      "<!DOCTYPE html>\(html.outerHTML().dropLast("</html>".count))<head><meta charset=\"utf-8\">"
      + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
    appHead = head
  }

  /// Nothing follows the body's end tag, since a parser would add even a newline to the body.
  package func document(title: String, head: String, body: String, script: String = "") -> String {
    let title = HTMLNode(text: title).outerHTML()
    return "\(start)<title>\(title)</title>\(script)\(appHead)\(head)</head>"
      + "<body>\(body)</body></html>"
  }

  /// The script is not deferred: it has to be listening before anything can be clicked.
  func document(_ paint: FirstPaint, token: String) -> String {
    let shape = [Int(paint.checksum), paint.nodeCount] + paint.splits
    let modules =
      paint.modules.isEmpty ? "" : " data-modules=\"\(paint.modules.joined(separator: " "))\""
    let script = """
      <script src="\(ClientScript.path)" data-token="\(token)" data-digest="\(paint.digest)" \
      data-shape="\(shape.map(String.init).joined(separator: ","))"\(modules)></script>
      """
    return document(title: paint.title, head: paint.head, body: paint.body, script: script)
  }
}
