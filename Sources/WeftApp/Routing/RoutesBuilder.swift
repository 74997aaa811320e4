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
