/// A group of pages and HTTP routes. Conform to it to split an app into parts.
public protocol Routes: Sendable {
  /// The type of the routes in this group.
  associatedtype Content: Routes

  /// The routes. Where several match, a fixed segment beats a `:parameter`, which beats `*`.
  @RoutesBuilder var routes: Content { get }
}

extension Routes {
  var table: RouteTable { self as? RouteTable ?? routes.table }
}
