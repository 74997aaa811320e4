extension Inspector {
  /// An opened log can hold any markup at all, so nothing in a step may run. It keeps its origin
  /// for the app's fonts, and so that the inspector can keep its scroll position.
  private static let stepPolicy =
    "sandbox allow-same-origin; script-src 'none'; object-src 'none'; frame-src 'none'; "
    + "base-uri 'self'; frame-ancestors 'self'"

  static func logPath(_ id: String) -> String { "\(path)/logs/\(id)" }

  static func testPath(_ id: String) -> String { "\(path)/tests/\(id)" }

  /// The page and what it loads. `shell` is that of the app's pages, with the app's stylesheets.
  @RoutesBuilder
  package func routes(showingStepsIn shell: DocumentShell) -> RouteTable {
    let projector = StepProjector(shell: shell)

    Page(Self.path) { InspectorPage(library: library) }
    EmbeddedFile("\(Self.path)/inspector.css", bytes: inspectorStylesheet.utf8)
    EmbeddedFile("\(Self.path)/inspector.js", bytes: inspectorScript.utf8)

    Route(.post, "\(Self.path)/logs", respond: upload)
    Route(.get, Self.logPath(":id"), respond: download)
    Route(.get, Self.testPath(":id"), respond: test)
    Route(.get, Self.logPath(":id") + "/:step") { try await step(for: $0, from: projector) }
  }

  private func upload(_ request: Request) async throws -> Response {
    // Any site can make the developer's browser post here, but not with this origin.
    let scheme = request.isSecure ? "https" : "http"
    guard request.headers["Origin"] == request.headers["Host"].map({ "\(scheme)://\($0)" }) else {
      return .text("Only the inspector's own page may open a log.", status: .forbidden)
    }
    let name = String((try request.query("name") ?? "log").prefix(200))
    do {
      return .text(try await offload { try open(request.body, name: name) })
    } catch let error as PatchLogError {
      return .text(error.description, status: .badRequest)
    }
  }

  private func download(_ request: Request) async throws -> Response {
    let (id, log) = try find(request)
    return Response(
      headers: [
        "Content-Type": "application/jsonl", "Cache-Control": "no-store",
        "Content-Disposition": "attachment; filename=\"weft-\(id).jsonl\"",
      ], body: await offload { log.bytes })
  }

  private func test(_ request: Request) async throws -> Response {
    let log = try find(request).log
    var response = Response.text(await offload { log.swiftTest(of: appType) })
    response.headers["Cache-Control"] = "no-store"
    return response
  }

  private func step(for request: Request, from projector: StepProjector) async throws -> Response {
    let (id, log) = try find(request)
    let step = try request.parameter("step", as: Int.self)
    guard let document = try await projector.document(atStep: step, of: log, id: id) else {
      throw HTTPError(.notFound, "The log has no step \(step).")
    }
    var response = Response.html(unsafe: document)
    response.headers["Content-Security-Policy"] = Self.stepPolicy
    response.headers["Cache-Control"] = "no-store"
    return response
  }

  private func find(_ request: Request) throws -> (id: String, log: PatchLog) {
    let id = try request.parameter("id", as: String.self)
    guard let log = library.log(of: id) else {
      throw HTTPError(.notFound, "The inspector no longer has this log.")
    }
    return (id, log)
  }
}
