/// Which rows of a lazy container are mounted. It follows its rows when others come or go above.
final class RowWindow {
  /// What a client asks for. Its positions leave out ``shift``, so a request that crosses an
  /// insertion on the wire still means the same rows.
  struct Request {
    /// The most rows that a client can have mounted.
    static let longest = 1000

    let ticket: Int
    let start: Int
    let length: Int
    /// How many cells of a grid are side by side.
    let lanes: Int
    let isAtStart: Bool
    let focused: Int?

    init(_ values: [String]) throws(MalformedEvent) {
      // Numbers of this size cannot overflow when they are added up.
      let numbers = values.compactMap { Int($0) }.filter { $0.magnitude < 1 << 48 }
      guard numbers.count == values.count, (5...6).contains(numbers.count) else {
        throw MalformedEvent()
      }
      ticket = numbers[0]
      start = numbers[1]
      isAtStart = numbers[4] != 0
      length = min(max(numbers[2], 1), Self.longest)
      lanes = min(max(numbers[3], 1), Self.longest)
      focused = numbers.dropFirst(5).first
    }
  }

  struct Row {
    let index: Int
    let key: AnyHashable
  }

  /// The element that holds the rows.
  var element: ElementHandle?
  private(set) var range = 0..<0
  /// How far the rows have moved in all, through insertions and removals above them.
  private(set) var shift = 0
  private var keys: [AnyHashable] = []
  private var focused: Row?
  private var start = 0
  private var lanes = 1
  private var isAtStart = true
  private var length: Int

  init(length: Int) {
    self.length = length
  }

  /// The rows of ``range``, and in its place among them the one with the focus, wherever it is.
  var mounted: [Row] {
    let rows = zip(range, keys).map { Row(index: $0, key: $1) }
    guard let focused, !range.contains(focused.index) else { return rows }
    return focused.index < range.lowerBound ? [focused] + rows : rows + [focused]
  }

  func move(to request: Request, in rows: any IndexedRows) {
    start = request.start + shift
    length = request.length
    lanes = request.lanes
    isAtStart = request.isAtStart
    focused = request.focused.flatMap { position in
      let index = position + shift
      return (0..<rows.rowCount).contains(index) ? Row(index: index, key: rows.key(at: index)) : nil
    }
  }

  /// Fits the window to the rows as they are. While they are unchanged, it visits only its own.
  func update(for rows: any IndexedRows) {
    let count = rows.rowCount
    // A visitor at the very start wants to see what is inserted there.
    let distance = isAtStart ? 0 : distanceMoved(in: rows)
    shift += distance
    start += distance
    start = max(0, start < count ? start : count - length)

    let first = start - start % lanes
    let wholeLines = min((length + lanes - 1) / lanes, Request.longest / lanes) * lanes
    range = first..<first + min(wholeLines, count - first)
    keys = range.map(rows.key)
    focused = focused.flatMap { row in
      Self.indices(around: row.index + distance, count: count)
        .first { rows.key(at: $0) == row.key }.map { Row(index: $0, key: row.key) }
    }
  }

  /// Returns how far a third or more of the mounted rows have moved together, which after a sort is
  /// 0.
  private func distanceMoved(in rows: any IndexedRows) -> Int {
    guard !keys.isEmpty else { return 0 }
    let count = rows.rowCount
    let oldIndices = Dictionary(zip(keys, range)) { first, _ in first }
    var tries = keys.count
    for index in Self.indices(around: range.lowerBound, count: count) {
      guard let oldIndex = oldIndices[rows.key(at: index)] else { continue }
      let distance = index - oldIndex
      let moved = (range.lowerBound + distance..<range.upperBound + distance).clamped(to: 0..<count)
      let inStep = moved.count { oldIndices[rows.key(at: $0)] == $0 - distance }
      if inStep * 3 >= keys.count { return distance }
      tries -= 1
      if tries == 0 { break }
    }
    return 0
  }

  /// All indices below `count`, those nearest to `center` first.
  private static func indices(around center: Int, count: Int) -> some Sequence<Int> {
    let center = max(0, min(center, count - 1))
    return (0..<count).lazy.flatMap { [center + $0, center - $0 - 1] }
      .filter { (0..<count).contains($0) }
  }
}
