import Weft

/// One row. Being `Equatable`, it is skipped unless its own props change.
struct TableRow: View, Equatable {
  let row: TableModel.Row
  let isSelected: Bool
  /// Only the handlers use this. Reading it in `body` would re-render every row on each change.
  @Binding var model: TableModel

  var body: some View {
    tr(.class("danger", if: isSelected)) {
      td(.class("col-md-1")) { "\(row.id)" }
      td(.class("col-md-4")) {
        a(.href("#")) { row.label }.on(.click.preventingDefault()) { model.selection = row.id }
      }
      td(.class("col-md-1")) {
        a(.href("#"), .aria("label", "Remove")) { "x" }
          .on(.click.preventingDefault()) { model.remove(row.id) }
      }
      td(.class("col-md-6"))
    }
  }
}
