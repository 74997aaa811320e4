/// A plain HTTP route: `Route(.get, "/health") { _ in .text("ok") }`.
public struct Route: Routes {
  /// The route as a list of one.
  public let routes: RouteTable

  /// Creates a route, with paths as for ``Page``. A GET route also answers HEAD.
  ///
  /// `respond` runs on the event loop, and may throw an `HTTPError` or a ``Redirect``.
  public init(
    _ method: HTTPMethod, _ path: String,
    respond: @escaping @Sendable (Request) async throws -> Response
  ) {
    routes = RouteTable(method, path, .respond { try await respond($0) })
  }
}
