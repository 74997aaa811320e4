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

/// Builds routes from several statements, with `if` and `for`.
@resultBuilder
public enum RoutesBuilder {
  /// Takes one statement.
  public static func buildExpression(_ routes: some Routes) -> RouteTable { routes.table }

  /// Joins statements.
  public static func buildBlock(_ tables: RouteTable...) -> RouteTable { buildArray(tables) }

  /// Joins the turns of a loop.
  public static func buildArray(_ tables: [RouteTable]) -> RouteTable {
    RouteTable(entries: tables.flatMap(\.entries), islands: tables.flatMap(\.islands))
  }

  /// Builds an `if` without an `else`.
  public static func buildOptional(_ table: RouteTable?) -> RouteTable { table ?? buildBlock() }

  /// Builds the first branch of an `if`.
  public static func buildEither(first: RouteTable) -> RouteTable { first }

  /// Builds the second branch of an `if`.
  public static func buildEither(second: RouteTable) -> RouteTable { second }
}

/// A list of routes, as ``RoutesBuilder`` makes it.
public struct RouteTable: Routes {
  package enum Action: Sendable {
    case page(@Sendable (Request) async throws -> LoadedPage)
    /// The closure returns nil to leave the request to later routes.
    case respond(@Sendable (Request) async throws -> Response?)
  }

  struct Entry {
    let method: HTTPMethod
    let pattern: PathPattern
    var action: Action
    var files: ServedFiles?
    /// The middleware around the route, outermost first.
    var middleware: [Middleware.Handler] = []
    var policyAdditions = ""
    var allowsCrossSiteRequests = false
  }

  let entries: [Entry]
  let islands: [(name: String, load: Island.Load)]

  init(entries: [Entry], islands: [(name: String, load: Island.Load)] = []) {
    self.entries = entries
    self.islands = islands
  }

  package init(_ method: HTTPMethod, _ path: String, _ action: Action, files: ServedFiles? = nil) {
    let entry = Entry(method: method, pattern: PathPattern(path), action: action, files: files)
    self.init(entries: [entry])
  }

  /// The entries with the most specific first.
  var rankedEntries: [Entry] {
    entries.sorted { $0.pattern.rank.lexicographicallyPrecedes($1.pattern.rank) }
  }

  func changingEntries(_ change: (inout Entry) -> Void) -> RouteTable {
    var entries = entries
    for index in entries.indices { change(&entries[index]) }
    return RouteTable(entries: entries, islands: islands)
  }

  /// The list itself.
  public var routes: RouteTable { return self }
}
