/// Lets the visitor select, open and delete the rows of a list or a table.
///
/// `ClientJS/modules/rows.ts` shows each choice at once, and tells the row what was meant.
struct RowControl {
  /// The row from which a range is selected.
  private final class Anchor: ViewResource {
    var tag: AnyHashable?

    func release() {}
  }

  /// The selected rows that the list has now, which are found once for a render.
  private final class Listed {
    var selection: Any?
  }

  private enum Request: String {
    case only, add, remove, range, addRange, expand, collapse, open, delete
  }

  private static let trigger = Trigger(name: "weft-select")

  let rows: ListRows
  private let selection: RowSelection?
  private let menu: SelectionMenu?
  private let isSelected: (AnyHashable) -> Bool
  private let anchor: Anchor
  private let listed = Listed()
  private let environment: EnvironmentValues

  /// Whether the rows take the focus, as those of an ARIA grid do.
  var isGrid: Bool { selection != nil || menu != nil || rows.isOutline }
  var hasCheckboxes: Bool { selection?.allowsSeveral == true }

  init(
    _ content: any View, selection: RowSelection?, expanded: Binding<Set<String>> = .constant([]),
    in writer: inout TreeWriter
  ) {
    environment = writer.environment
    let menu = environment.selectionMenu
    self.menu = menu
    self.selection = selection
    rows = ListRows(
      content, accepting: selection?.accepts ?? menu?.accepts ?? { _ in false }, expanded: expanded)
    isSelected = selection?.read() ?? { _ in false }
    anchor = writer.resource(Anchor.self)
    let sample = (0..<min(rows.rowCount, 20)).map { [rows] in rows[$0] }.filter { $0.kind == .item }
    if selection != nil || menu != nil, !sample.isEmpty, sample.allSatisfy({ $0.tag == nil }) {
      writer.site.diagnose(
        "has rows that cannot be selected. Give them ids or a `tag` of the selection's type.")
    }
  }

  /// What to add to the element that holds the rows.
  var container: HTMLElement<EmptyView>? {
    guard isGrid else { return nil }
    return div(
      .role(rows.isOutline ? "treegrid" : "grid"),
      .aria("multiselectable", hasCheckboxes ? "true" : nil), .behavior("rows")
    )
    .themed("weft-items", by: .rows)
    .listening(for: Self.trigger) { values in
      guard values == ["all"] || values == ["none"] else { throw MalformedEvent() }
      if hasCheckboxes || values == ["none"] {
        selection?.select(values == ["all"] ? tags(in: 0..<rows.rowCount) : [], false)
      }
      return nil
    }
  }

  /// Returns what to add to the element of a row.
  func element(for row: ListRow, at index: Int) -> HTMLElement<EmptyView>? {
    guard isGrid, row.kind == .item else { return nil }
    return div(
      .class("weft-item"), .class("weft-opens", if: menu?.primaryAction != nil), .tabindex(-1),
      .aria("selected", selection == nil ? nil : row.tag.map { String(isSelected($0)) }),
      .aria("level", rows.isOutline ? String(row.level + 1) : nil),
      .aria("expanded", row.isExpanded.map { String($0.wrappedValue) })
    )
    .listening(for: Self.trigger) { values in
      guard let request = values.first.flatMap(Request.init) else { throw MalformedEvent() }
      try carryOut(request, on: row, at: index)
      return nil
    }
  }

  /// The row's checkbox, and its menu.
  @ViewBuilder func accessories(for row: ListRow) -> some View {
    if let tag = row.tag, row.kind == .item {
      if hasCheckboxes {
        checkbox(String(isSelected(tag)), named: environment.own("Select")).attributes(
          .tabindex(-1))
      }
      if let menu {
        span(.hidden()).contextMenu { menu.items(tag, wholeSelection(around: tag)).authored() }
          .authored(as: .actions)
      }
    }
  }

  /// The checkbox for all rows.
  var headerCheckbox: some View {
    // Two rows that differ settle it, so most tables are not read to their end.
    let states = (0..<rows.rowCount).lazy.compactMap { rows[$0].tag.map(isSelected) }
    let isEmpty = selection?.isEmpty() ?? true
    let state =
      isEmpty || !states.contains(true) ? "false" : states.contains(false) ? "mixed" : "true"
    return checkbox(state, named: environment.own("Select all"))
  }

  private func checkbox(_ state: String, named name: String) -> HTMLElement<EmptyView> {
    button(
      .type(.button), .class("weft-check"), .role("checkbox"), .aria("checked", state),
      .aria("label", name))
  }

  /// An action must not reach selected records that a search has since taken out of the list.
  private func wholeSelection(around tag: AnyHashable) -> Any? {
    guard isSelected(tag) else { return nil }
    listed.selection = listed.selection ?? selection?.subset(tags(in: 0..<rows.rowCount))
    return listed.selection
  }

  private func tags(in range: some Sequence<Int>) -> [AnyHashable] {
    range.compactMap { rows[$0].tag }
  }

  private func carryOut(_ request: Request, on row: ListRow, at index: Int) throws {
    switch (request, row.tag) {
    case (.expand, _), (.collapse, _): row.isExpanded?.wrappedValue = request == .expand
    case (.delete, let tag):
      let takesSelection = tag.map(isSelected) == true
      try rows.delete { takesSelection ? rows[$0].tag.map(isSelected) == true : $0 == index }
    case (_, nil): break
    case (.open, let tag?): try menu?.primaryAction?(tag, wholeSelection(around: tag))
    case (.only, let tag?), (.add, let tag?):
      anchor.tag = tag
      selection?.select([tag], request == .add)
    case (.remove, let tag?):
      anchor.tag = tag
      selection?.remove(tag)
    case (.range, let tag?), (.addRange, let tag?):
      let indices = 0..<rows.rowCount
      let start =
        anchor.tag.flatMap { wanted in indices.first { rows[$0].tag == wanted } }
        ?? indices.first { rows[$0].tag.map(isSelected) == true } ?? index
      anchor.tag = rows[start].tag
      selection?.select(
        hasCheckboxes ? tags(in: min(start, index)...max(start, index)) : [tag],
        request == .addRange)
    }
  }
}
