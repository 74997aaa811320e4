/// What `dev` itself puts in the browser.
enum DevPage {
  static let scriptPath = "/_weft/dev.js"
  static let script = Response(
    headers: ["Content-Type": "text/javascript; charset=utf-8", "Cache-Control": "no-store"],
    body: Array(devScript.utf8))

  /// Stands in for every page while no app runs. The script says why, and reloads once one does.
  static let placeholder: Response = {
    let document = DocumentShell.plain.document(
      title: "Waiting for the app", head: #"<meta name="color-scheme" content="light dark">"#,
      body: "", script: tag(run: ""))
    var response = Response.html(unsafe: document, status: .serviceUnavailable)
    response.headers["Cache-Control"] = "no-store"
    return response
  }()

  /// Adds the dev script to a response, if that is a page to show.
  static func addScript(to response: inout Response, run: String) {
    guard response.headers["Content-Type"]?.hasPrefix("text/html") == true,
      response.headers["Content-Disposition"] == nil,
      let end = response.body.firstRange(of: "</head>".utf8)
    else { return }
    response.body.insert(contentsOf: tag(run: run).utf8, at: end.lowerBound)
    response.headers["ETag"] = nil
  }

  private static func tag(run: String) -> String {
    #"<script src="\#(scriptPath)" data-run="\#(run)" defer></script>"#
  }
}
