import WeftFoundation

#if canImport(FoundationInternationalization)
  import FoundationInternationalization
#endif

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
  private let selection: RowSelection?
  private let order: TableOrder<Data.Element>?
  private var isLazy: Bool

  /// Creates a table that shows `data` in the order that it has.
  ///
  /// Pressing a header puts its column first in `sortOrder`, or reverses it if it is first.
  public init(
    _ data: Data, sortOrder: Binding<[ColumnSort<Data.Element>]>? = nil,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.init(data, nil, sortOrder.map { TableOrder($0) }, columns())
  }

  /// Creates a table whose order is one of Foundation's comparators.
  public init(
    _ data: Data, sortOrder: Binding<[KeyPathComparator<Data.Element>]>,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.init(data, nil, TableOrder(sortOrder), columns())
  }

  /// Creates a table that shows `data` in the order that it has. One row can be selected.
  public init(
    _ data: Data, selection: Binding<Data.Element.ID?>,
    sortOrder: Binding<[ColumnSort<Data.Element>]>? = nil,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.init(data, RowSelection(selection), sortOrder.map { TableOrder($0) }, columns())
  }

  /// Creates a table whose order is one of Foundation's comparators. One row can be selected.
  public init(
    _ data: Data, selection: Binding<Data.Element.ID?>,
    sortOrder: Binding<[KeyPathComparator<Data.Element>]>,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.init(data, RowSelection(selection), TableOrder(sortOrder), columns())
  }

  /// Creates a table that shows `data` in the order that it has. Any number of rows can be selected.
  public init(
    _ data: Data, selection: Binding<Set<Data.Element.ID>>,
    sortOrder: Binding<[ColumnSort<Data.Element>]>? = nil,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.init(data, RowSelection(selection), sortOrder.map { TableOrder($0) }, columns())
  }

  /// Creates a table whose order is one of Foundation's comparators. Any number of rows can be selected.
  public init(
    _ data: Data, selection: Binding<Set<Data.Element.ID>>,
    sortOrder: Binding<[KeyPathComparator<Data.Element>]>,
    @TableColumnBuilder<Data.Element> columns: () -> [TableColumn<Data.Element>]
  ) {
    self.init(data, RowSelection(selection), TableOrder(sortOrder), columns())
  }

  private init(
    _ data: Data, _ selection: RowSelection?, _ order: TableOrder<Data.Element>?,
    _ columns: [TableColumn<Data.Element>]
  ) {
    self.data = data
    self.selection = selection
    self.order = order
    self.columns = columns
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
    WriterReader { writer in
      let rows = ForEach(data) { _ in EmptyView() }
      return box(RowControl(rows, selection: selection, in: &writer)).environment(
        \.selectionMenu, nil)
    }
    .pathStep(of: Self.self)
  }

  private func box(_ control: RowControl) -> some View {
    let rows = control.rows
    let narrowest = columns.reduce(0) { $0 + ($1.fixedWidth ?? 128) }
    return div(.role("group"), .attribute("tabindex", control.isGrid ? nil : "0")) {
      table(
        .aria("rowcount", isLazy ? String(rows.knownCount.map { $0 + 1 } ?? -1) : nil),
        .style("min-width", isLazy ? narrowest.pixels : nil)
      ) {
        thead {
          tr(.aria("rowindex", isLazy ? "1" : nil)) {
            if control.hasCheckboxes { td(.class("weft-check-cell")) { control.headerCheckbox } }
            ForEach(columns.indices) { TableHeader(column: columns[$0], order: order) }.keyed(
              as: .column)
          }
        }
        if isLazy {
          LazyRows(rows, in: .table) { row(at: $0, of: control).containing { AnyView($0) } }
        } else {
          tbody {
            ForEach(0..<rows.rowCount, id: rows.key) { row(at: $0, of: control) }.keyed(as: .row)
          }
        }
      }
      .adding(control.container)
      rows.pager
    }
    .themed("weft-table weft-scroller weft-fill-x", layer: .size)
  }

  private func row(at index: Int, of control: RowControl) -> HTMLElement<some View> {
    let row = control.isGrid ? control.rows[index] : nil
    return tr {
      if let row {
        td(.class("weft-check-cell"), .hidden(!control.hasCheckboxes)) {
          control.accessories(for: row)
        }
      }
      cells(of: data[data.index(data.startIndex, offsetBy: index)])
    }
    .adding(row.flatMap { control.element(for: $0, at: index) })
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

/// The binding to a table's order, whichever kind of comparator it has.
private struct TableOrder<Row> {
  let first: () -> (keyPath: PartialKeyPath<Row>, isAscending: Bool)?
  let putFirst: (ColumnSort<Row>) -> Void

  init(_ order: Binding<[ColumnSort<Row>]>) {
    first = { order.wrappedValue.first.map { ($0.keyPath, $0.isAscending) } }
    putFirst = { sort in
      order.wrappedValue = [sort] + order.wrappedValue.filter { $0.keyPath != sort.keyPath }
    }
  }

  init(_ order: Binding<[KeyPathComparator<Row>]>) {
    first = { order.wrappedValue.first.map { ($0.keyPath, $0.order == .forward) } }
    putFirst = { sort in
      order.wrappedValue =
        [sort.comparator] + order.wrappedValue.filter { $0.keyPath != sort.keyPath }
    }
  }
}

private struct TableHeader<Row>: View {
  let column: TableColumn<Row>
  let order: TableOrder<Row>?
  @Environment(\.localize) var localize

  var body: some View {
    th(
      .attribute("scope", "col"), column.alignmentClass,
      .aria("sort", isAscending.map { $0 ? "ascending" : "descending" }),
      .style("width", column.fixedWidth?.pixels)
    ) {
      if order != nil, column.sort != nil {
        button(.attribute("type", "button")) { localize(column.titleKey) }.on(
          .click.ignoringFields()
        ) {
          sortByColumn()
        }
      } else {
        localize(column.titleKey)
      }
    }
  }

  /// The direction of the table's first order, if that is by this column.
  private var isAscending: Bool? {
    order?.first().flatMap { $0.keyPath == column.sort?.keyPath ? $0.isAscending : nil }
  }

  private func sortByColumn() {
    guard var sort = column.sort else { return }
    sort.isAscending = isAscending != true
    order?.putFirst(sort)
  }
}
