/// Rows of data in columns. Where it is too wide, it scrolls sideways.
///
/// ```swift
/// @State private var order = [ColumnSort(\Person.name)]
///
/// Table(people.sorted(using: order), sortOrder: $order) {
///   TableColumn("Name", value: \.name)
///   TableColumn("Age", value: \.age).alignment(.trailing)
/// }
/// ```
public struct Table<Data: RandomAccessCollection>: StandardTable
where Data.Element: Identifiable {
  private let data: Data
  private let columns: [TableColumn<Data.Element>]
  private let sortOrder: Binding<[ColumnSort<Data.Element>]>?
  private var isLazy: Bool

  /// Creates a table that shows `data` in the order that it has.
  ///
  /// Pressing a header puts its column first in `sortOrder`, or reverses it if it is first.
  public init(
    _ data: Data, sortOrder: Binding<[ColumnSort<Data.Element>]>? = nil,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.data = data
    self.sortOrder = sortOrder
    self.columns = columns()
    isLazy = data is any Paged
  }

  /// Mounts only the rows near the viewport. Columns with no width then share the room equally.
  public func lazy() -> Self {
    var table = self
    table.isLazy = true
    return table
  }

  /// The titles of the columns.
  public var titles: [String] { columns.map(\.title) }

  /// The cells, row by row.
  public var cells: [[AnyView]] { data.map { row in columns.map { $0.cell(row) } } }

  /// A `table` in a box that scrolls.
  public var body: some View {
    let rows = ForEach(data) { cells(of: $0) }
    let narrowest = columns.reduce(0) { $0 + ($1.fixedWidth ?? 128) }
    div(.role("group"), .tabindex(0)) {
      table(
        .aria("rowcount", isLazy ? String(rows.knownCount.map { $0 + 1 } ?? -1) : nil),
        .style("min-width", isLazy ? narrowest.pixels : nil)
      ) {
        thead {
          tr(.aria("rowindex", isLazy ? "1" : nil)) {
            ForEach(columns.indices) { TableHeader(column: columns[$0], sortOrder: sortOrder) }
              .keyed(as: .column)
          }
        }
        if isLazy {
          LazyRows(rows, in: .table)
        } else {
          tbody { ForEach(data) { row in tr { cells(of: row) } }.keyed(as: .row) }
        }
      }
      rows.pager
    }
    .themed("weft-table weft-scroller weft-fill-x", layer: .size)
    .pathStep(of: Self.self)
  }

  private func cells(of row: Data.Element) -> some View {
    ForEach(columns.indices) { index in
      td(columns[index].alignmentClass) { columns[index].cell(row).authored() }
    }
    .keyed(as: .column)
  }
}

/// A ``Table`` of any data, for a `BodyRenderer` to recognise.
public protocol StandardTable: StandardView {
  /// The titles of the columns.
  var titles: [String] { get }
  /// The cells, row by row.
  var cells: [[AnyView]] { get }
}

private struct TableHeader<Row>: View {
  let column: TableColumn<Row>
  let sortOrder: Binding<[ColumnSort<Row>]>?

  var body: some View {
    th(
      .attribute("scope", "col"), column.alignmentClass,
      .aria("sort", leadingSort.map { $0.isAscending ? "ascending" : "descending" }),
      .style("width", column.fixedWidth?.pixels)
    ) {
      if sortOrder != nil, column.sort != nil {
        button(.attribute("type", "button")) { column.title }.on(.click.ignoringFields()) {
          sortByColumn()
        }
      } else {
        column.title
      }
    }
  }

  /// The table's first order, if that is by this column.
  private var leadingSort: ColumnSort<Row>? {
    sortOrder?.wrappedValue.first.flatMap { $0.keyPath == column.sort?.keyPath ? $0 : nil }
  }

  private func sortByColumn() {
    guard let sortOrder, var sort = column.sort else { return }
    sort.isAscending = leadingSort?.isAscending != true
    sortOrder.wrappedValue = [sort] + sortOrder.wrappedValue.filter { $0.keyPath != sort.keyPath }
  }
}
