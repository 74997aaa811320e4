/// A column of a ``Table``. One with a `value` can be sorted by.
public struct TableColumn<Row> {
  /// Where a column's header and cells sit.
  @nonexhaustive
  public enum Alignment: String, Sendable {
    /// At the start of the line.
    case leading
    /// In the middle.
    case center
    /// At the end of the line, with digits of equal width.
    case trailing
  }

  /// The text of the header.
  public var title: String { titleKey.plain }
  let titleKey: LocalizedStringKey
  let cell: (Row) -> AnyView
  private(set) var sort: ColumnSort<Row>?
  private(set) var fixedWidth: Double?
  private(set) var placement = Alignment.leading

  /// Creates a column that cannot be sorted by.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: @escaping (Row) -> some View) {
    self.titleKey = titleKey
    cell = { AnyView(content($0)) }
  }

  /// Creates a column that sorts by `value` and shows `content`.
  public init(
    _ titleKey: LocalizedStringKey, value: KeyPath<Row, some Comparable>,
    @ViewBuilder content: @escaping (Row) -> some View
  ) {
    self.init(titleKey, content: content)
    sort(by: ColumnSort(value))
  }

  /// Creates a column that sorts by an optional `value`, with nil first, and shows `content`.
  public init(
    _ titleKey: LocalizedStringKey, value: KeyPath<Row, (some Comparable)?>,
    @ViewBuilder content: @escaping (Row) -> some View
  ) {
    self.init(titleKey, content: content)
    sort(by: ColumnSort(value))
  }

  private mutating func sort(by sort: ColumnSort<Row>) {
    SortedColumns.add(sort, titled: title)
    self.sort = sort
  }

  /// Creates a column that sorts by `value` and shows it as text.
  public init(
    _ titleKey: LocalizedStringKey, value: KeyPath<Row, some Comparable & CustomStringConvertible>
  ) {
    self.init(titleKey, value: value) { Text($0[keyPath: value].description) }
  }

  /// Gives the column a width in pixels.
  public func width(_ width: Double) -> Self {
    var column = self
    column.fixedWidth = width
    return column
  }

  /// Gives the column its ideal width, or else its least. Visitors cannot resize it.
  public func width(min: Double? = nil, ideal: Double? = nil, max: Double? = nil) -> Self {
    (ideal ?? min ?? max).map(width) ?? self
  }

  /// Aligns the column's header and cells.
  public func alignment(_ alignment: Alignment) -> Self {
    var column = self
    column.placement = alignment
    return column
  }

  var alignmentClass: HTMLAttribute {
    .class("weft-column-\(placement.rawValue)", if: placement != .leading)
  }
}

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
