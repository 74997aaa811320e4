extension DocumentShell {
  /// The script is not deferred: it has to be listening before anything can be clicked.
  func document(_ paint: FirstPaint, token: String, in app: RunningApp) -> String {
    let shape = [Int(paint.checksum), paint.nodeCount] + paint.splits
    let modules =
      paint.modules.isEmpty ? "" : " data-modules=\"\(paint.modules.joined(separator: " "))\""
    let script = """
      <script src="\(app.prefix.added(to: ClientScript.path(for: self)))" data-token="\(token)" \
      data-digest="\(paint.digest)" data-limit="\(app.limits.messageSize)" \
      data-shape="\(shape.map(String.init).joined(separator: ","))"\(modules)></script>
      """
    return document(title: paint.title, head: paint.head, body: paint.body, script: script)
  }

  /// A page with no client.
  ///
  /// If the visitor came to it over a socket and now loads it again, Back changes only the address
  /// bar, because the entry before shares its document. The client leaves a cookie where that can
  /// happen, and the page then gets the few lines that load what the address bar shows.
  func document(inert paint: FirstPaint, for request: Request) -> String {
    let path = request.environment.prefix.added(to: ClientScript.historyPath)
    let script =
      request.cookie("weft-history") == nil ? "" : "<script src=\"\(path)\" async></script>"
    return document(title: paint.title, head: paint.head, body: paint.body, script: script)
  }
}
