/// A live view for the pages of another server, which signs its props as an ``IslandToken``.
///
/// ```swift
/// Island("cart") { (props: CartProps) in Cart(customer: props.customer) }
/// ```
///
/// An app with islands needs a ``SecuritySettings/secret``, and names their hosts in
/// ``SecuritySettings/islandHosts``.
public struct Island: Routes {
  typealias Load = @Sendable (IslandToken.Claims, AppEnvironment) async throws -> AnyView

  /// The island as a route.
  public let routes: RouteTable

  /// Creates an island that needs only its props.
  public init<Props: Decodable & SendableMetatype, Content: View>(
    _ name: String, @ViewBuilder content: @escaping @Sendable (Props) async throws -> Content
  ) {
    self.init(name, load: { (props: Props, _) in try await content(props) })
  }

  /// Creates an island that loads what it needs from the app's services before it shows.
  ///
  /// `load` is plain code that returns one view. It runs on the event loop, and may throw an
  /// `HTTPError` to refuse.
  public init<Props: Decodable & SendableMetatype, Content: View>(
    _ name: String, load: @escaping @Sendable (Props, AppEnvironment) async throws -> Content
  ) {
    let load: Load = { AnyView(try await load($0.props(as: Props.self), $1)) }
    routes = RouteTable(entries: [], islands: [.init(name: name, load: load)])
  }
}
