extension Router.Match {
  /// Runs the route inside its middleware. Every way to a page or a route leads through here.
  ///
  /// - Returns: The response, with the page if it is one. Nil leaves the request to later routes.
  func answer(
    _ request: Request, gatekeeper: Gatekeeper
  ) async throws -> (response: Response, page: LoadedPage?)? {
    var page: LoadedPage?
    var isUnanswered = false
    var response = try await throughMiddleware(request, gatekeeper: gatekeeper) { request in
      switch entry.action {
      case .page(let load):
        page = try await load(request)
        return Response()
      case .respond(let respond):
        let response = try await respond(request)
        isUnanswered = response == nil
        return response ?? Response(status: .notFound)
      }
    }
    if isUnanswered, response.status == .notFound { return nil }
    if !entry.middleware.isEmpty, entry.files != nil {
      // A shared cache would give the file to those whom the middleware refuses.
      response.headers["Cache-Control"] = response.headers["Cache-Control"]?
        .replacing("public", with: "private")
    }
    page?.policy = response.headers[ContentSecurityPolicy.headerName]
    page?.session = request.session
    page?.hasMiddleware = !entry.middleware.isEmpty
    return (response, response.standsForPage ? page : nil)
  }

  /// The middleware's answer if it keeps `request` from the page, which is not loaded.
  func refusal(of request: Request, gatekeeper: Gatekeeper) async throws -> Response? {
    var isThrough = false
    let response = try await throughMiddleware(request, gatekeeper: gatekeeper) { _ in
      isThrough = true
      return Response()
    }
    return isThrough && response.standsForPage ? nil : response
  }

  private func throughMiddleware(
    _ request: Request, gatekeeper: Gatekeeper, from index: Int = 0,
    to action: (Request) async throws -> Response
  ) async throws -> Response {
    var request = request
    request.parameters = parameters
    guard index == entry.middleware.count else {
      return try await entry.middleware[index](request) {
        try await throughMiddleware($0, gatekeeper: gatekeeper, from: index + 1, to: action)
      }
    }
    var response = try await action(request)
    let name = ContentSecurityPolicy.headerName
    if !entry.policyAdditions.isEmpty, response.headers[name] == nil {
      response.headers[name] = gatekeeper.policy.extended(by: entry.policyAdditions).header
    }
    return response
  }
}

extension Response {
  fileprivate var standsForPage: Bool { status == .ok && body.isEmpty && file == nil }
}
