import Weft

/// Buttons that change a table in bulk.
struct TableToolbar: View, Equatable {
  @Binding var model: TableModel

  var body: some View {
    div(.class("toolbar")) {
      action("Create 1,000", id: "run") { model.replaceRows(count: 1_000) }
      action("Create 10,000", id: "runlots") { model.replaceRows(count: 10_000) }
      action("Append 1,000", id: "add") { model.appendRows(count: 1_000) }
      action("Update every 10th", id: "update") { model.updateEveryTenthRow() }
      action("Swap two rows", id: "swaprows") { model.swapRows() }
      action("Reverse", id: "reverse") { model.reverseRows() }
      action("Shuffle", id: "shuffle") { model.shuffleRows() }
      action("Clear", id: "clear") { model.clear() }
    }
  }

  private func action(_ title: String, id: String, perform: @escaping () -> Void) -> some View {
    button(.id(id), .class("button")) { title }.on(.click, perform: perform)
  }
}
