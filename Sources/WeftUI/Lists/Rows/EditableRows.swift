/// The rows of a `ForEach` that the visitor can delete or move.
public struct EditableRows<Data: RandomAccessCollection, ID: Hashable, Content: View>: StandardView
{
  /// What a dragged row carries.
  private struct DraggedRow: Codable {
    let list: String
    let key: String
  }

  private let rows: ForEach<Data, ID, Content>
  private(set) var deleteAction: (([Int]) throws -> Void)?
  private var moveAction: (([Int], Int) throws -> Void)?

  fileprivate init(_ rows: ForEach<Data, ID, Content>) {
    self.rows = rows
  }

  /// The rows, each with its handle and its button.
  public var body: some View { ForEach(0..<rowCount, id: key, content: editable) }

  /// Gives each row a button that deletes it. In a list with a selection, the Delete key does too.
  ///
  /// `action` gets the offsets of the rows, in ascending order.
  public func onDelete(perform action: (([Int]) throws -> Void)?) -> Self {
    var rows = self
    rows.deleteAction = action
    return rows
  }

  /// Like the other `onDelete`, for an action that takes an `IndexSet`.
  @_disfavoredOverload
  public func onDelete<Offsets: SetAlgebra<Int>>(perform action: @escaping (Offsets) throws -> Void)
    -> Self
  {
    onDelete { (offsets: [Int]) in try action(Offsets(offsets)) }
  }

  /// Gives each row a handle by which it is dragged, or moved with the arrow keys.
  ///
  /// `action` gets the offset of the row, and that of the row which it is to come before.
  public func onMove(perform action: (([Int], Int) throws -> Void)?) -> Self {
    var rows = self
    rows.moveAction = action
    return rows
  }

  /// Like the other `onMove`, for an action that takes an `IndexSet`.
  @_disfavoredOverload
  public func onMove<Offsets: SetAlgebra<Int>>(
    perform action: @escaping (Offsets, Int) throws -> Void
  ) -> Self {
    onMove { (offsets: [Int], destination: Int) in try action(Offsets(offsets), destination) }
  }

  private func editable(at offset: Int) -> some View {
    WriterReader { writer in
      let environment = writer.environment
      let dragged = DraggedRow(
        list: "\(Data.Element.self)", key: moveAction == nil ? "" : keyText(key(at: offset).base))
      let row = div {
        div(.class("weft-row-content")) { rows.content(at: offset) }
        Group {
          if let deleteAction {
            button(
              .type(.button), .class("weft-icon-button weft-delete"),
              .aria("label", environment.own("Delete")), .behavior("single")
            ) { Image(systemName: "trash") }
            .on(.click.ignoringFields()) { try deleteAction([offset]) }
          }
          if moveAction != nil {
            handle(at: offset, named: environment.own("Move with the arrow keys"))
          }
        }
      }
      .themed("weft-editable weft-fill-x", by: .rows)
      guard moveAction != nil else { return row }
      // Only the handle starts a drag, so that the row's text can be selected.
      return row.draggable(dragged).attributes(.attribute("draggable", nil))
        .dropDestination(for: DraggedRow.self) { other in
          let source = (0..<rowCount).first { keyText(key(at: $0).base) == other.key }
          if other.list == dragged.list, let source { try move(source, to: offset) }
        }
    }
  }

  private func handle(at offset: Int, named name: String) -> some View {
    span(
      .class("weft-icon-button weft-handle"), .role("button"), .tabindex(0),
      .attribute("draggable", "true"), .aria("label", name)
    ) {
      Image(systemName: "line.3.horizontal")
    }
    .on(.keyDown(.upArrow).preventingDefault().ignoringFields()) {
      try move(offset, to: offset - 1)
    }
    .on(.keyDown(.downArrow).preventingDefault().ignoringFields()) {
      try move(offset, to: offset + 1)
    }
  }

  /// Has one row take the place of another.
  private func move(_ source: Int, to target: Int) throws {
    guard source != target, (0..<rowCount).contains(target) else { return }
    try moveAction?([source], target > source ? target + 1 : target)
  }
}

extension EditableRows: ListRun {
  package var rowData: any RandomAccessCollection { rows.rowData }
  package var rowCount: Int { rows.rowCount }
  var holdsParts: Bool { false }
  var hasTags: Bool { rows.hasTags }

  package func key(at offset: Int) -> AnyHashable { rows.key(at: offset) }
  package func row(at offset: Int) -> AnyView { AnyView(editable(at: offset)) }
  func untypedContent(at offset: Int) -> Any { rows.content(at: offset) }
}

extension ForEach {
  /// Gives each row a button that deletes it. `action` gets the offsets of the rows, in ascending order.
  public func onDelete(perform action: (([Int]) throws -> Void)?) -> EditableRows<Data, ID, Content>
  {
    EditableRows(self).onDelete(perform: action)
  }

  /// Like the other `onDelete`, for an action that takes an `IndexSet`.
  @_disfavoredOverload
  public func onDelete<Offsets: SetAlgebra<Int>>(perform action: @escaping (Offsets) throws -> Void)
    -> EditableRows<Data, ID, Content>
  {
    EditableRows(self).onDelete(perform: action)
  }

  /// Gives each row a handle by which it is dragged, or moved with the arrow keys.
  public func onMove(perform action: (([Int], Int) throws -> Void)?) -> EditableRows<
    Data, ID, Content
  > {
    EditableRows(self).onMove(perform: action)
  }

  /// Like the other `onMove`, for an action that takes an `IndexSet`.
  @_disfavoredOverload
  public func onMove<Offsets: SetAlgebra<Int>>(
    perform action: @escaping (Offsets, Int) throws -> Void
  ) -> EditableRows<Data, ID, Content> {
    EditableRows(self).onMove(perform: action)
  }
}

extension RangeReplaceableCollection {
  /// Removes the elements at these offsets.
  public mutating func remove(atOffsets offsets: some Sequence<Int>) {
    let unwanted = Set(offsets)
    self = Self(enumerated().filter { !unwanted.contains($0.offset) }.map(\.element))
  }

  /// Moves the elements at some offsets to before the one that is at `destination` now.
  public mutating func move(fromOffsets offsets: some Sequence<Int>, toOffset destination: Int) {
    let moved = Set(offsets)
    func rank(_ offset: Int) -> Int { moved.contains(offset) ? 1 : offset < destination ? 0 : 2 }
    self = Self(enumerated().sorted { rank($0.offset) < rank($1.offset) }.map(\.element))
  }
}
