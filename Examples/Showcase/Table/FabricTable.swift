import Weft

/// A large keyed table, with buttons that change it in bulk.
struct FabricTable: Component {
  @State var state = TableModel()

  var body: some View {
    div(.class("toolbar")) {
      action("Create 1,000", id: "run") { $0.replaceRows(count: 1_000) }
      action("Create 10,000", id: "runlots") { $0.replaceRows(count: 10_000) }
      action("Append 1,000", id: "add") { $0.appendRows(count: 1_000) }
      action("Update every 10th", id: "update") { $0.updateEveryTenthRow() }
      action("Swap two rows", id: "swaprows") { $0.swapRows() }
      action("Clear", id: "clear") { $0.clear() }
    }
    section(.class("card rows")) {
      table(.aria("label", "Fabrics")) {
        tbody(.id("tbody")) {
          ForEach(state.rows) { row in
            TableRow(row: row, isSelected: row.id == state.selection, model: $state)
          }
        }
      }
      if state.rows.isEmpty { p(.class("empty")) { "No rows yet. Create some to begin." } }
    }
  }

  private func action(
    _ title: String, id: String, change: @escaping (inout TableModel) -> Void
  ) -> some View {
    button(.id(id), .class("button")) { title }.on(.click) { setState(change) }
  }
}
