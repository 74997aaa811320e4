import Weft

/// The card that holds a table's rows.
func tableCard(@ViewBuilder rows: () -> some View) -> some View {
  section(.class("card rows")) {
    table(.aria("label", "Fabrics")) {
      tbody(.id("tbody"), content: rows)
    }
    // The stylesheet shows this only while there are no rows.
    p(.class("empty")) { "No rows yet. Create some to begin." }
  }
}

/// The markup of one row.
func tableRow(
  _ row: TableModel.Row, isSelected: Bool, select: @escaping () -> Void,
  remove: @escaping () -> Void
) -> some View {
  tr(.class("danger", if: isSelected)) {
    td(.class("col-md-1")) { "\(row.id)" }
    td(.class("col-md-4")) {
      a(.href("#")) { row.label }.on(.click.preventingDefault(), perform: select)
    }
    td(.class("col-md-1")) {
      a(.href("#"), .aria("label", "Remove")) { "x" }
        .on(.click.preventingDefault(), perform: remove)
    }
    td(.class("col-md-6"))
  }
}
