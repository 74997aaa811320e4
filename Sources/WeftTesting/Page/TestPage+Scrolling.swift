extension TestPage {
  /// Scrolls a lazy list, table or grid to a row, counted from 0.
  ///
  /// That row is then mounted, with up to 10 before it and 39 after it, and the one with the focus.
  /// `query` matches the container, or an element around it.
  public func scroll(
    _ query: TestQuery, toRow row: Int, file: StaticString = #filePath, line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      let element = try element(matching: query)
      let attribute = "data-weft-lazy"
      guard let box = element.withDescendants.first(where: { $0.attribute(attribute) != nil }),
        let id = client.dom.id(of: box),
        let state = box.attribute(attribute)?.split(separator: " ").compactMap({ Int($0) }),
        state.count == 5
      else { throw Problem("\(element.quotedSummary) holds no lazy list, table or grid.") }
      let (ticket, count, shift) = (state[0], state[3], state[4])
      guard (0..<count).contains(row) else {
        throw Problem("\(element.quotedSummary) has \(count) rows, so it has no row \(row).")
      }

      let focused = client.focused?.lineage.first { $0.parent === box }?.rowIndex
      let request =
        [ticket + 1, max(0, row - 10) - shift, min(row, 10) + 40, 1, row == 0 ? 1 : 0]
        + (focused.map { [$0 - shift] } ?? [])
      client.post("weft-window", values: request.map { String($0) }, to: id)
    }
  }
}

extension HTMLNode {
  /// ARIA counts from 1, and counts a table's header.
  fileprivate var rowIndex: Int? {
    let (position, first) = name == "tr" ? ("aria-rowindex", 2) : ("aria-posinset", 1)
    return attribute(position).flatMap { Int($0) }.map { $0 - first }
  }
}
