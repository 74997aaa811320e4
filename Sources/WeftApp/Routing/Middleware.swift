/// Code around pages, routes and files. It may answer in their place, or change their answer.
///
/// ```swift
/// Middleware { request, next in
///   var response = try await next(request)
///   response.headers["X-Robots-Tag"] = "noindex"
///   return response
/// } routes: {
///   Page("/drafts") { Drafts() }
/// }
/// ```
///
/// For a page it runs at first paint, for each navigation, reconnection and restore, and every few
/// seconds while events come. `next` then gives a response with no body, whose headers go out with
/// first paint alone. Any other status or a body takes the page's place. It cannot hold an ``Island``.
public struct Middleware: Routes {
  /// It is an object, so that two routes can be seen to have the same one.
  final class Handler: Sendable {
    let run: @Sendable (Request, (Request) async throws -> Response) async throws -> Response

    init(
      _ run:
        @escaping @Sendable (Request, (Request) async throws -> Response) async throws -> Response
    ) {
      self.run = run
    }
  }

  /// The routes, each with the middleware.
  public let routes: RouteTable

  /// Creates middleware. What the routes throw, `next` throws. Outer middleware runs first.
  public init(
    _ handle:
      @escaping @Sendable (_ request: Request, _ next: (Request) async throws -> Response)
      async throws -> Response,
    @RoutesBuilder routes: () -> RouteTable
  ) {
    let handler = Handler(handle)
    var table = routes().changingEntries { $0.middleware.insert(handler, at: 0) }
    for index in table.islands.indices { table.islands[index].hasMiddleware = true }
    self.routes = table
  }
}

/// ``Middleware`` that only decides who gets through.
///
/// ```swift
/// Guard { request in
///   if request.session.user == nil { throw Redirect(to: "/sign-in") }
/// } routes: {
///   Page("/orders") { Orders() }
/// }
/// ```
public struct Guard: Routes {
  /// The routes, each behind the guard.
  public let routes: RouteTable

  /// Creates a guard, which refuses by throwing an `HTTPError` or a ``Redirect``.
  public init(
    _ check: @escaping @Sendable (Request) async throws -> Void,
    @RoutesBuilder routes: () -> RouteTable
  ) {
    let middleware = Middleware(
      { request, next in
        try await check(request)
        return try await next(request)
      }, routes: routes)
    self.routes = middleware.routes
  }
}
