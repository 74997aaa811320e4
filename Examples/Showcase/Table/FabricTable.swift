import Weft

/// A large keyed table whose rows are `Equatable`, so that only those that change render.
struct FabricTable: Component {
  @State var state = TableModel()

  var body: some View {
    TableToolbar(model: $state)
    tableCard {
      ForEach(state.rows) { row in
        TableRow(row: row, isSelected: row.id == state.selection, model: $state)
      }
    }
  }
}

/// One row. It is skipped unless its own props change.
struct TableRow: View, Equatable {
  let row: TableModel.Row
  let isSelected: Bool
  /// Only the handlers use this. Reading it in `body` would re-render every row on each change.
  @Binding var model: TableModel

  var body: some View {
    tableRow(row, isSelected: isSelected) {
      model.selection = row.id
    } remove: {
      model.remove(row.id)
    }
  }
}
