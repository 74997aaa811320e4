import WeftCrypto

/// A view around several pages. It keeps its state and its elements while they change.
///
/// ```swift
/// Layout { content in
///   Sidebar()
///   main { content }
/// } routes: {
///   Page("/orders") { Orders() }
///   Page("/stock") { Stock() }
/// }
/// ```
///
/// Layouts nest. They have no effect on routes that are not pages.
public struct Layout: Routes {
  /// The routes, with each page in the layout.
  public let routes: RouteTable

  /// Creates a layout that needs nothing from the request.
  public init<Frame: View>(
    @ViewBuilder content: @escaping @Sendable (RouteContent) -> Frame,
    @RoutesBuilder routes: () -> RouteTable
  ) {
    self.init(routes(), readsRequest: false, load: { _ in }, frame: { content($1) })
  }

  /// Creates a layout with a loader, which runs before that of the page on every navigation.
  ///
  /// It may throw an `HTTPError` or a ``Redirect``.
  public init<Value, Frame: View>(
    load: @escaping @Sendable (Request) async throws -> Value,
    @ViewBuilder content: @escaping @Sendable (Value, RouteContent) -> Frame,
    @RoutesBuilder routes: () -> RouteTable
  ) {
    self.init(routes(), readsRequest: true, load: load, frame: content)
  }

  private init<Value, Frame: View>(
    _ table: RouteTable, readsRequest: Bool,
    load: @escaping @Sendable (Request) async throws -> Value,
    frame: @escaping @Sendable (Value, RouteContent) -> Frame
  ) {
    // Two layouts of one type must not share their state.
    let key = SecureRandom.token()
    let entries = table.entries.map { entry in
      guard case .page(let loadPage) = entry.action else { return entry }
      var entry = entry
      entry.action = .page { request in
        let value = try await load(request)
        let page = try await loadPage(request)
        let content = RouteContent(frame(value, page.content), key: key)
        return LoadedPage(
          content: content, identities: [content.identity] + page.identities,
          readsRequest: readsRequest || page.readsRequest)
      }
      return entry
    }
    routes = RouteTable(entries: entries, islands: table.islands)
  }
}
