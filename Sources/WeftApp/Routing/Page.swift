import WeftCore
import WeftHTML
import WeftHTTP
import WeftLive

/// A live page at a path. A segment `:name` is a parameter, and a last segment `*` takes the rest.
///
/// ```swift
/// Page("/orders/:id") { request in
///   OrderPage(try await request.environment.orders.find(request.parameter("id", as: Int.self)))
/// }
/// ```
public struct Page: Routes {
  /// The page as a route.
  public let routes: RouteTable

  /// Creates a page that loads what it needs before first paint.
  ///
  /// `load` is plain code that returns one view. It runs on the event loop, and may
  /// throw an `HTTPError` or a ``Redirect``.
  public init<Content: View>(
    _ path: String, load: @escaping @Sendable (Request) async throws -> Content
  ) {
    routes = RouteTable(
      .get, path, .page { request, mount in try await mount(load(request), at: request.target) })
  }

  /// Creates a page that needs nothing from the request.
  public init<Content: View>(
    _ path: String, @ViewBuilder content: @escaping @Sendable () async throws -> Content
  ) {
    self.init(path) { _ in try await content() }
  }
}

/// Turns a page's view into a session, without erasing its type.
package struct PageMount {
  let title: String
  let context: SessionContext

  func callAsFunction(_ view: some View, at url: String) throws -> Session {
    try Session(view.navigationTitle(title), url: url, context: context)
  }
}

/// Thrown by a loader or an HTTP route to send the visitor elsewhere.
public struct Redirect: Error {
  let response: Response

  /// Creates a redirect to a path or a URL.
  public init(to location: String, status: HTTPStatus = .seeOther) {
    response = .redirect(to: location, status: status)
  }
}
