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

/// What a layout is given to show: the current page, or a layout nested in it.
public struct RouteContent: PrimitiveView {
  /// While this stays the same, so do the content's state and nodes.
  struct Identity: Hashable {
    let type: ObjectIdentifier
    let key: String
  }

  let identity: Identity
  private let view: AnyView

  init<Content: View>(_ content: Content, key: String) {
    identity = Identity(type: ObjectIdentifier(Content.self), key: key)
    view = AnyView(content)
  }

  /// Writes the content. Its key is no part of any stable path.
  public static func write(_ content: Self, to writer: inout TreeWriter) {
    content.view.write(keyedBy: content.identity, to: &writer)
  }

  /// The content written in place, as the root of a tree. Only ``Tree/updateRoot(_:)`` with the
  /// same identity, or ``Tree/replaceRoot(_:environment:)``, may render it again.
  var asRoot: some View { Root(view: view) }

  private struct Root: PrimitiveView {
    let view: AnyView

    static func write(_ root: Self, to writer: inout TreeWriter) {
      root.view.writeInPlace(to: &writer)
    }
  }
}
