/// A mounted `@State` or `@Coordinator` property whose value is `Codable`.
package struct SavedCell: Hashable {
  let source: Source
  let node: ViewNode
  let index: Int

  package static func == (lhs: Self, rhs: Self) -> Bool { lhs.source === rhs.source }
  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(source)) }

  /// The name of the property, or the name that a built-in view has declared for it.
  var name: String { node.pathName(ofCell: index) ?? "" }

  /// The stable path.
  package var path: String { "\(node.stablePath).\(name)" }

  /// The names of the view and the property, such as `Counter.count`.
  package var title: String { "\(node.type.name).\(name)" }

  package var site: ViewSite { ViewSite(block: node) }

  /// Whether the value is an object, which changes without being set.
  package var isObject: Bool { source.holdsObject }

  package var value: (any Encodable)? { node.type.codableTypes[index]?.value(in: source) }
}

extension Source {
  /// Makes a cell that was just added to `node` a saved one, and returns the value that it had.
  final func startSaving<Value>(_ initial: Value, in node: ViewNode, at index: Int) -> Value? {
    guard let keeper = tree.keeper, let type = node.type.codableTypes[index],
      node.pathName(ofCell: index) != nil
    else { return nil }
    savedIndex = Int16(exactly: index)
    return savedCell.flatMap { type.restored(initial, for: $0, by: keeper) }
  }
}

// `Value` is `Self` in each of these. Opening the type spares a search for its conformance.
extension Decodable where Self: Encodable {
  fileprivate static func value(in source: Source) -> (any Encodable)? {
    source.content.flatMap { $0 as? Self }
  }

  fileprivate static func restored<Value>(
    _ initial: Value, for cell: SavedCell, by keeper: any StateKeeper
  ) -> Value? {
    keeper.restored(unsafeBitCast(initial, to: Self.self), for: cell)
      .map { unsafeBitCast($0, to: Value.self) }
  }
}
