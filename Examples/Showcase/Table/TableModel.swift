/// The table's rows, and what its controls do to them.
struct TableModel: Codable {
  struct Row: Codable, Equatable, Identifiable {
    let id: Int
    var label: String
  }

  private(set) var rows: [Row] = []
  var selection: Row.ID?
  private var lastID = 0
  private var dice = Dice()

  mutating func replaceRows(count: Int) {
    clear()
    appendRows(count: count)
  }

  mutating func appendRows(count: Int) {
    for _ in 0..<count {
      lastID += 1
      rows.append(Row(id: lastID, label: dice.label()))
    }
  }

  mutating func updateEveryTenthRow() {
    for index in stride(from: 0, to: rows.count, by: 10) { rows[index].label += " !!!" }
  }

  /// Exchanges the second row and the 999th, if there are that many.
  mutating func swapRows() {
    if rows.count >= 999 { rows.swapAt(1, 998) }
  }

  mutating func reverseRows() {
    rows.reverse()
  }

  mutating func shuffleRows() {
    for index in rows.indices.dropFirst().reversed() {
      rows.swapAt(index, dice.roll(below: index + 1))
    }
  }

  mutating func remove(_ id: Row.ID) {
    rows.removeAll { $0.id == id }
  }

  mutating func clear() {
    rows = []
    selection = nil
  }
}
