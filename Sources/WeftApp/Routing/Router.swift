/// Finds the route for a request, and runs it inside its middleware. Every way to a page or a route
/// leads through here: an HTTP request, a link, a reconnection and a restore.
struct Router: Sendable {
  /// Why a route is wanted.
  enum Purpose {
    /// Any route may answer.
    case httpRequest
    /// A tab follows a link, which gives a page only if no other route comes first.
    case link
    /// A socket needs the page that its tab shows.
    case openPage
    /// As for ``openPage``, but only the page's middleware runs.
    case guards
  }

  struct Answer {
    /// For a page this has only the headers that its middleware has set.
    var response: Response
    var page: LoadedPage?
    /// Whether the request reached a page, and no middleware has answered in its place.
    var isPage = false
  }

  private typealias Match = (entry: RouteTable.Entry, parameters: [String: String])

  private let entries: [RouteTable.Entry]
  /// Weft's own routes under `/_weft/`, which only local clients reach.
  private let localEntries: [RouteTable.Entry]
  private let policy: ContentSecurityPolicy
  private let isForgery: @Sendable (Request) -> Bool

  init(
    _ table: RouteTable, local: RouteTable?, policy: ContentSecurityPolicy,
    isForgery: @escaping @Sendable (Request) -> Bool
  ) {
    entries = table.rankedEntries
    localEntries = local?.rankedEntries ?? []
    self.policy = policy
    self.isForgery = isForgery
  }

  /// Returns nil if no route answers, and throws what the route or its middleware throws.
  func answer(_ request: Request, for purpose: Purpose) async throws -> Answer? {
    for match in matches(for: request) where match.entry.method.answers(request.method) {
      if case .respond = match.entry.action, purpose != .httpRequest {
        if purpose == .link { return nil } else { continue }
      }
      if !match.entry.allowsCrossSiteRequests, isForgery(request) {
        throw HTTPError(.forbidden, "This request came from another site.")
      }
      if let answer = try await run(match, request, loads: purpose != .guards) { return answer }
    }
    return nil
  }

  /// The methods that the request's path has routes for. A `*` says little about a path, and is
  /// not counted.
  func methods(for request: Request) -> [HTTPMethod] {
    matches(for: request).filter { $0.parameters["*"] == nil }.map(\.entry.method)
  }

  func hasRoute(for request: Request) -> Bool {
    matches(for: request).contains { $0.entry.method.answers(request.method) }
  }

  /// Whether the first route for the request is a page.
  func isPage(_ request: Request) -> Bool {
    let first = matches(for: request).first { $0.entry.method.answers(request.method) }
    if case .page = first?.entry.action { return true } else { return false }
  }

  private func matches(for request: Request) -> [Match] {
    // Tabs are kept from debuggers by this spelling of the prefix, so no other may mount one.
    let isLocal = request.path.hasPrefix("/_weft/") && request.isLocal
    let candidates = request.isReserved ? (isLocal ? localEntries : []) : entries
    return candidates.compactMap { entry in
      entry.pattern.match(request.pathSegments).map { (entry, $0) }
    }
  }

  /// Returns nil if the route leaves the request to later ones.
  private func run(_ match: Match, _ request: Request, loads: Bool) async throws -> Answer? {
    let entry = match.entry
    var answer = Answer(response: Response())
    var isPassedOn = false
    var response = try await runMiddleware(of: match, request) { request in
      switch entry.action {
      case .page(let load):
        answer.page = loads ? try await load(request) : nil
        answer.isPage = true
        return Response()
      case .respond(let respond):
        let response = try await respond(request)
        isPassedOn = response == nil
        return response ?? Response(status: .notFound)
      }
    }
    if isPassedOn, response.status == .notFound { return nil }
    if answer.isPage, response.status == .ok, response.body.isEmpty, response.file == nil,
      response.stream == nil
    {
      answer.response = response
      answer.page?.policy = response.headers[ContentSecurityPolicy.headerName]
      answer.page?.hasMiddleware = !entry.middleware.isEmpty
      return answer
    }
    if entry.files == nil {
      // Files come compressed already, as far as that helps.
      response = await response.compressedWithoutBlocking(for: request)
    } else if !entry.middleware.isEmpty {
      // A shared cache would give the file to those whom the middleware refuses.
      response.headers["Cache-Control"] = response.headers["Cache-Control"]?
        .replacing("public", with: "private")
    }
    return Answer(response: response)
  }

  private func runMiddleware(
    of match: Match, _ request: Request, from index: Int = 0,
    around action: (Request) async throws -> Response
  ) async throws -> Response {
    var request = request
    request.parameters = match.parameters
    guard index == match.entry.middleware.count else {
      return try await match.entry.middleware[index].run(request) {
        try await runMiddleware(of: match, $0, from: index + 1, around: action)
      }
    }
    var response = try await action(request)
    let name = ContentSecurityPolicy.headerName
    if !match.entry.policyAdditions.isEmpty, response.headers[name] == nil {
      response.headers[name] = policy.extended(by: match.entry.policyAdditions).header
    }
    return response
  }
}

extension HTTPMethod {
  /// Whether a route with this method answers a request with the other.
  func answers(_ requested: HTTPMethod) -> Bool {
    self == requested || (self == .get && requested == .head)
  }
}

extension Response {
  /// Gzip takes a few milliseconds over this many bytes.
  private static let mostToCompressOnTheLoop = 128 << 10

  /// Gzips the response, on another thread if that would hold up the tabs on this one.
  func compressedWithoutBlocking(for request: Request) async -> Response {
    guard body.count > Self.mostToCompressOnTheLoop else { return compressed(for: request) }
    return await inBackground { compressed(for: request) }
  }
}
