/// What all trees on one thread share, so that a tab pays for none of it and no lock is needed.
package final class RenderCache {
  /// Attribute names can come from data, so the shapes of one type have to be bounded.
  private static let shapesPerType = 8

  /// This is not a global, because all threads would contend for its reference count.
  let emptyShape: Subtree.Shape
  @exclusivity(unchecked) private var buffer: [Subtree.OwnValue] = []
  private var viewTypes: [ObjectIdentifier: ViewType] = [:]
  private var layouts: [ObjectIdentifier: PlainData?] = [:]
  private var shapes: [ObjectIdentifier: [Subtree.Shape]] = [:]

  /// Creates an empty cache. A tree that has used `earlier` may go on with this one.
  package init(following earlier: RenderCache? = nil) {
    emptyShape = earlier?.emptyShape ?? Subtree.Shape(tokens: [], values: [])
  }

  /// Returns an empty array with the capacity that earlier renders needed.
  func takeBuffer() -> [Subtree.OwnValue] {
    defer { buffer = [] }
    return buffer
  }

  func recycle(_ used: inout [Subtree.OwnValue]) {
    // For a few elements this is much faster than `removeAll`, which asks the runtime about each.
    while !used.isEmpty { used.removeLast() }
    swap(&buffer, &used)
  }

  func viewType(of type: Any.Type) -> ViewType {
    if let known = viewTypes[ObjectIdentifier(type)] { return known }
    let viewType = ViewType(type)
    viewTypes[ObjectIdentifier(type)] = viewType
    return viewType
  }

  func plainData(of type: Any.Type) -> PlainData? {
    if let known = layouts[ObjectIdentifier(type)] { return known }
    let layout = PlainData(type)
    layouts[ObjectIdentifier(type)] = .some(layout)
    return layout
  }

  /// Returns the shape that content of this type will most likely have.
  func likelyShape(of type: Any.Type) -> Subtree.Shape {
    shapes[ObjectIdentifier(type)]?.first ?? emptyShape
  }

  func shape(of type: Any.Type, tokens: [ShapeRecorder.Token], values: [String?]) -> Subtree.Shape {
    let known = shapes[ObjectIdentifier(type)] ?? []
    if let shape = known.first(where: { $0.tokens == tokens }) { return shape }
    let shape = Subtree.Shape(tokens: tokens, values: values)
    shapes[ObjectIdentifier(type)] = [shape] + known.prefix(Self.shapesPerType - 1)
    return shape
  }
}
