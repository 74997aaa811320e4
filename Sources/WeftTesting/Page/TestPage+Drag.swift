extension TestPage {
  /// Drags a `draggable` element to a `dropDestination` that takes its type. Each query may also
  /// name something inside its element.
  public func drag(
    _ source: TestQuery, to destination: TestQuery, file: StaticString = #filePath,
    line: UInt = #line
  ) async throws {
    try await perform(Caller(file: file, line: line)) {
      let (start, end) = (try usableElement(source), try usableElement(destination))
      guard let dragged = start.lineage.first(where: { $0.attribute(Drag.type) != nil }),
        let type = dragged.attribute(Drag.type), let value = dragged.attribute(Drag.value)
      else { throw start.problem("is not `draggable`") }
      guard let zone = end.lineage.first(where: { $0.attribute(Drag.acceptedType) == type })
      else { throw end.problem("is in no `dropDestination(for: \(type).self)`") }
      client.fire(Drag.event, on: zone, values: [value], bubbles: false)
    }
  }
}
