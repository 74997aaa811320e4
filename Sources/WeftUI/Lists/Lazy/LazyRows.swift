/// The element that holds the mounted rows of a lazy list, table or grid.
///
/// The client's `lazy` module pads it to the length of all rows, and asks for those in view.
struct LazyRows: View {
  enum Kind {
    case list, table, verticalGrid, horizontalGrid
  }

  private let rows: any IndexedRows
  private let kind: Kind
  private let role: String
  /// Makes the element of a row, for a container that has its own.
  private let element: ((Int) -> HTMLElement<AnyView>)?
  @State private var window: RowWindow
  /// The number of the client's last request, by which it knows that it has its answer.
  @State(saved: false) private var ticket = 0
  @Environment(\.bridge) private var bridge

  init(
    _ rows: any IndexedRows, in kind: Kind, role: String = "list",
    element: ((Int) -> HTMLElement<AnyView>)? = nil
  ) {
    self.rows = rows
    self.role = role
    self.element = element
    self.kind = kind
    _window = State(initialValue: RowWindow(length: kind == .verticalGrid ? 120 : 50))
  }

  var body: some View {
    // A static render has no client to ask for the rest.
    if bridge == nil {
      container((0..<rows.rowCount).map { .init(index: $0, key: rows.key(at: $0)) }, inFlow: nil)
    } else {
      live
    }
  }

  private var live: some View {
    window.update(for: rows)
    let range = window.range
    let count = rows.rowCount
    let pager = rows.pager
    let state = [ticket, range.lowerBound, range.upperBound, count, window.shift]
    let needsPage = pager?.phase == .idle && range.upperBound == count
    // The header of the first section stays, to stick to the top.
    let header = (rows as? ListRows)?.header(above: range.lowerBound).flatMap {
      $0 < range.lowerBound ? $0 : nil
    }
    let pinned = header.map { [RowWindow.Row(index: $0, key: rows.key(at: $0))] } ?? []
    return container(pinned + window.mounted.filter { $0.index != header }, inFlow: range)
      .onWrite { writer in window.element = writer.currentElement }
      .attributes([
        .behavior("lazy", state.map { String($0) }.joined(separator: " ")),
        .style("--weft-count", String(count)),
      ])
      .listening(for: Trigger(name: "weft-window")) { values in
        let request = try RowWindow.Request(values)
        window.move(to: request, in: rows)
        ticket = request.ticket
        return nil
      }
      .onChange(of: needsPage ? count : nil, initial: true) {
        if needsPage { pager?.loadMore() }
      }
      .scrollingToRows(of: rows) { [window] in window.element }
  }

  private func container(_ mounted: [RowWindow.Row], inFlow range: Range<Int>?)
    -> HTMLElement<some View>
  {
    let isTable = kind == .table
    let size = String(rows.knownCount ?? -1)
    return (isTable ? tbody : div)(
      .class("weft-rows"), .class("weft-across", if: kind == .horizontalGrid),
      .attribute("role", isTable ? nil : role)
    ) {
      ForEach(mounted, id: \.key) { row in
        (element?(row.index) ?? div { AnyView(rows.row(at: row.index).authored()) })
          .attributes(.class("weft-held", if: range?.contains(row.index) == false))
          .attributes(attributes(ofRowAt: row.index, size: size))
      }
      .keyed(as: .row)
    }
  }

  private func attributes(ofRowAt index: Int, size: String) -> [HTMLAttribute] {
    // The header is a table's first row.
    if kind == .table { return [.aria("rowindex", String(index + 2))] }
    if role == "rowgroup" { return [.aria("rowindex", String(index + 1))] }
    let own: [HTMLAttribute] =
      element == nil ? [.class(kind == .list ? "weft-row" : "weft-cell"), .role("listitem")] : []
    return own + [.aria("posinset", String(index + 1)), .aria("setsize", size)]
  }
}

extension View {
  /// Has a lazy container recycle this view's elements only for views with the same identifier.
  ///
  /// Without one, they are recycled for any view of the same shape.
  public func reuseIdentifier(_ identifier: String) -> some View {
    // The names of attributes are part of a shape, and their values are not.
    let name = identifier.utf8.map { String($0, radix: 36) }.joined(separator: "-")
    return styled(Styling(.element, [.data("reuse-\(name)", "")]))
  }
}
