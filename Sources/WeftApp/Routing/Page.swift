/// A live page at a path. A segment `:name` is a parameter, and a last segment `*` takes the rest.
///
/// ```swift
/// Page("/orders/:id") { request in
///   OrderPage(try await request.environment.orders.find(request.parameter("id", as: Int.self)))
/// }
/// ```
///
/// A page's state lasts while the path stays the same. Pages with the same `key`, the same type of
/// view and the same layouts share their state instead.
public struct Page: Routes {
  /// The page as a route.
  public let routes: RouteTable

  /// Creates a page that loads what it needs before it shows, and again when its query changes.
  ///
  /// `load` is plain code that returns one view. It runs on the event loop, and may
  /// throw an `HTTPError` or a ``Redirect``.
  public init<Content: View>(
    _ path: String, key: String? = nil, load: @escaping @Sendable (Request) async throws -> Content
  ) {
    self.init(path, key: key, readsRequest: true, load: load)
  }

  /// Exists to give a clear error.
  @available(
    *, unavailable,
    message:
      "a loader returns one view: write `return`, and put several views or branches in a Group"
  )
  public init(
    _ path: String, key: String? = nil, load: @escaping @Sendable (Request) async throws -> Void
  ) {
    routes = RouteTable(entries: [])
  }

  /// Creates a page that needs nothing from the request.
  public init<Content: View>(
    _ path: String, key: String? = nil,
    @ViewBuilder content: @escaping @Sendable () async throws -> Content
  ) {
    self.init(path, key: key, readsRequest: false) { _ in try await content() }
  }

  private init<Content: View>(
    _ path: String, key: String?, readsRequest: Bool,
    load: @escaping @Sendable (Request) async throws -> Content
  ) {
    routes = RouteTable(
      .get, path,
      .page { request in
        let key = key.map { "#\($0)" } ?? request.path.split(separator: "/").joined(separator: "/")
        let content = RouteContent(try await load(request), key: key)
        return LoadedPage(
          content: content, identities: [content.identity], readsRequest: readsRequest)
      })
  }
}

/// A page in its layouts, ready to be shown.
package struct LoadedPage {
  let content: RouteContent
  /// The identities of the layouts, outermost first, and then the page's own.
  let identities: [RouteContent.Identity]
  /// Whether another query could load another view.
  let readsRequest: Bool
  var hasMiddleware = false
  /// The page's content security policy, or nil if that is the app's.
  var policy: String?
}
