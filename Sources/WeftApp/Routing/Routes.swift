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

  struct IslandEntry {
    let name: String
    let load: Island.Load
    var hasMiddleware = false
  }

  let entries: [Entry]
  var islands: [IslandEntry]

  init(entries: [Entry], islands: [IslandEntry] = []) {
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

  /// Throws if a guard could never hold: around an island, or around one of two equal routes.
  func checkGuards() throws(SetupError) {
    if let island = islands.first(where: \.hasMiddleware) {
      throw SetupError(
        description:
          "The island \"\(island.name)\" is in a Guard or a Middleware, which cannot run for "
          + "it: an island has no cookies or headers. Move it out, and check its props in its loader."
      )
    }
    var earlier: [String: Entry] = [:]
    for entry in entries {
      let route = "\(entry.method) \(entry.pattern.shape)"
      guard let first = earlier[route] else {
        // A folder leaves the files that it lacks to the next route.
        if entry.files == nil || !route.hasSuffix("*") { earlier[route] = entry }
        continue
      }
      guard !first.middleware.elementsEqual(entry.middleware, by: ===) else { continue }
      throw SetupError(
        description:
          "Two routes answer \(route), and have different guards or middleware. Only the "
          + "first would count, so remove one.")
    }
  }

  func changingEntries(_ change: (inout Entry) -> Void) -> RouteTable {
    var entries = entries
    for index in entries.indices { change(&entries[index]) }
    return RouteTable(entries: entries, islands: islands)
  }

  /// The list itself.
  public var routes: RouteTable { return self }
}

/// A mistake that stops an app from starting.
package struct SetupError: Error, CustomStringConvertible {
  package let description: String
}
