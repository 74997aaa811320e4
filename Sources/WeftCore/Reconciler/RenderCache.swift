/// What all trees on one thread share, so that a tab pays for none of it and no lock is needed.
package final class RenderCache {
  /// Attribute names can come from data, so the shapes of one type have to be bounded.
  private static let shapesPerType = 8

  var buffer = TreeWriter.Buffer()
  private var viewTypes: [ObjectIdentifier: ViewType] = [:]
  private var shapes: [ObjectIdentifier: [Subtree.Shape]] = [:]
  private var serial = 0

  package init() {}

  func nextSerial() -> Int {
    serial += 1
    return serial
  }

  func viewType(of type: Any.Type) -> ViewType {
    if let known = viewTypes[ObjectIdentifier(type)] { return known }
    let viewType = ViewType(type)
    viewTypes[ObjectIdentifier(type)] = viewType
    return viewType
  }

  func shape(of type: Any.Type, parts: [Subtree.Shape.Part]) -> Subtree.Shape {
    let known = shapes[ObjectIdentifier(type)] ?? []
    if let shape = known.first(where: { $0.parts == parts }) { return shape }
    let shape = Subtree.Shape(parts: parts.map { $0 })
    shapes[ObjectIdentifier(type)] = [shape] + known.prefix(Self.shapesPerType - 1)
    return shape
  }
}
