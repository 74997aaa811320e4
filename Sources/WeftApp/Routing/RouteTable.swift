/// A list of routes, as ``RoutesBuilder`` makes it.
public struct RouteTable: Routes {
  package enum Action: Sendable {
    case page(@Sendable (Request) async throws -> LoadedPage)
    /// Returns nil to leave the request to later routes.
    case respond(@Sendable (Request) async throws -> Response?)
  }

  struct Entry {
    let method: HTTPMethod
    let pattern: PathPattern
    var action: Action
    var files: ServedFiles?
    /// Outermost first.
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

  /// The most specific first.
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
