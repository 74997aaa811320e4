/// Collects the columns of a ``Table``, with `if` and `for`.
@resultBuilder
public enum TableColumnBuilder<Row> {
  /// Columns in order.
  public typealias Columns = [TableColumn<Row>]

  /// One column.
  public static func buildExpression(_ column: TableColumn<Row>) -> Columns { [column] }
  /// Columns in sequence.
  public static func buildBlock(_ parts: Columns...) -> Columns { parts.flatMap { $0 } }
  /// The columns of an `if`.
  public static func buildOptional(_ columns: Columns?) -> Columns { columns ?? [] }
  /// The columns of an `if` that has an `else`.
  public static func buildEither(first columns: Columns) -> Columns { columns }
  /// The columns of an `else`.
  public static func buildEither(second columns: Columns) -> Columns { columns }
  /// The columns of a `for`.
  public static func buildArray(_ parts: [Columns]) -> Columns { parts.flatMap { $0 } }
}
