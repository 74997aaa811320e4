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
/// For a page it runs at first paint, and for each navigation, reconnection and restore. `next` then
/// gives a response with no body, whose headers go out with first paint alone. Any other status or a
/// body takes the page's place. It has no effect on an ``Island``.
public struct Middleware: Routes {
  typealias Handler =
    @Sendable (Request, (Request) async throws -> Response) async throws -> Response

  /// The routes, each with the middleware.
  public let routes: RouteTable

  /// Creates middleware. What the routes throw, `next` throws. Outer middleware runs first.
  public init(
    _ handle:
      @escaping @Sendable (_ request: Request, _ next: (Request) async throws -> Response)
      async throws -> Response,
    @RoutesBuilder routes: () -> RouteTable
  ) {
    self.routes = routes().changingEntries { $0.middleware.insert(handle, at: 0) }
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
