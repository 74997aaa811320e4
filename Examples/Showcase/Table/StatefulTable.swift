import Weft

/// The table with rows that each know whether they are selected, so a click renders one row alone.
struct StatefulTable: Component {
  @State var state = TableModel()

  var body: some View {
    TableToolbar(model: $state)
    tableCard {
      ForEach(state.rows) { row in StatefulRow(row: row, model: $state) }
    }
  }
}

struct StatefulRow: View, Equatable {
  let row: TableModel.Row
  @Binding var model: TableModel
  @State var isSelected = false

  var body: some View {
    tableRow(row, isSelected: isSelected) {
      isSelected.toggle()
    } remove: {
      model.remove(row.id)
    }
  }
}
