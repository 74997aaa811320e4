/// A list that knows its rows, as it has to for a selection, an outline, or sections that are lazy.
struct ManagedList<Content: View>: View, BuiltInState {
  static var savedCells: [String: PartialKeyPath<Self>] { ["expanded": \._expanded] }

  let content: Content
  let selection: RowSelection?
  let isLazy: Bool
  let classes: String
  @State var expanded: Set<String> = []

  var body: some View {
    WriterReader { writer in
      let control = RowControl(content, selection: selection, expanded: $expanded, in: &writer)
      let rows = control.rows
      let isLazy = isLazy || rows.pager != nil
      return div(
        .role(isLazy ? "group" : "list"), .attribute("tabindex", control.isGrid ? nil : "0"),
        .aria("rowcount", isLazy && control.isGrid ? String(rows.knownCount ?? -1) : nil)
      ) {
        if isLazy {
          LazyRows(rows, in: .list, role: control.isGrid ? "rowgroup" : "list") {
            row(at: $0, of: control)
          }
          rows.pager
        } else {
          ForEach(0..<rows.rowCount, id: rows.key) { row(at: $0, of: control) }.keyed(as: .row)
        }
      }
      .adding(control.container)
      .themed(classes, by: .rows, layer: .size)
      .changingEnvironment { values in
        values.tagRole = .row
        values.selectionMenu = nil
      }
    }
  }

  private func row(at index: Int, of control: RowControl) -> HTMLElement<AnyView> {
    let row = control.rows[index]
    let cell = div(
      .class("weft-row-cell"),
      .attribute("role", !control.isGrid ? nil : row.kind == .header ? "rowheader" : "gridcell")
    ) {
      if control.rows.isOutline, row.kind == .item {
        span(
          .class("weft-twisty"), .style("--weft-level", String(row.level)), .aria("hidden", true))
      }
      control.accessories(for: row)
      div(.class("weft-row-content")) { row.view().authored() }
    }
    let kind =
      row.kind == .item
      ? "weft-row" : row.kind == .header ? "weft-section-header" : "weft-section-footer"
    return div(.class(kind), .role(control.isGrid ? "row" : "listitem")) { AnyView(cell) }.adding(
      control.element(for: row, at: index))
  }
}
