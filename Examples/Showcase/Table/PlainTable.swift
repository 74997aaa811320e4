import Weft

/// The table in its plainest form: every change evaluates every row, and sends what differs.
struct PlainTable: Component {
  @State var state = TableModel()

  var body: some View {
    TableToolbar(model: $state)
    tableCard {
      ForEach(state.rows) { row in
        tableRow(row, isSelected: row.id == state.selection) {
          setState { $0.selection = row.id }
        } remove: {
          setState { $0.remove(row.id) }
        }
      }
    }
  }
}
