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
